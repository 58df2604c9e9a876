/* Finds the uses of macros, and rescans what they expand to (6.10.3.4).
 *
 * Expansions are a stack on top of the file. A macro is off while its expansion is on the stack,
 * and a token that names it in that time never expands. */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include "frontend-hlsl/diagnostics/messages.h"

#include <string.h>

static void push_expansion(hlsl_preprocessor *preprocessor, hlsl_macro *macro, hlsl_tokens tokens)
{
    macro->is_expanding = true;
    SPVB_PUSH(&preprocessor->unit->arena, &preprocessor->expansions,
              (hlsl_expansion){tokens.items, tokens.items + tokens.count, macro, tokens});
}

static void pop_expansion(hlsl_preprocessor *preprocessor)
{
    hlsl_expansion *top = &SPVB_POP(&preprocessor->expansions);

    top->macro->is_expanding = false;
    spvb_hlsl_return_list(preprocessor, top->storage);
}

void spvb_hlsl_begin_isolated(hlsl_preprocessor *preprocessor, const hlsl_token *tokens,
                              size_t count)
{
    SPVB_PUSH(&preprocessor->unit->arena, &preprocessor->expansions,
              (hlsl_expansion){.next = tokens, .end = tokens + count});
}

void spvb_hlsl_end_isolated(hlsl_preprocessor *preprocessor)
{
    while (SPVB_LAST(&preprocessor->expansions).macro) {
        pop_expansion(preprocessor);
    }
    preprocessor->expansions.count--;
}

/* What the next token comes from, or NULL for the file. */
static hlsl_expansion *current_expansion(hlsl_preprocessor *preprocessor)
{
    while (preprocessor->expansions.count) {
        hlsl_expansion *top = &SPVB_LAST(&preprocessor->expansions);
        if (top->next < top->end || !top->macro) {
            return top;
        }
        pop_expansion(preprocessor);
    }
    return NULL;
}

void spvb_hlsl_next_raw(hlsl_preprocessor *preprocessor, hlsl_token *token)
{
    hlsl_expansion *expansion = current_expansion(preprocessor);

    if (!expansion) {
        spvb_hlsl_lex(preprocessor->unit, &preprocessor->lexer, token);
        while (token->kind == TOKEN_HASH && (token->flags & TOKEN_STARTS_LINE)) {
            spvb_hlsl_directive(preprocessor, token);
            spvb_hlsl_lex(preprocessor->unit, &preprocessor->lexer, token);
        }
    } else if (expansion->next == expansion->end) {
        /* Only a directive can complain of this, and the lexer is at its end. */
        *token = (hlsl_token){TOKEN_END, .span = {spvb_hlsl_place_of(&preprocessor->lexer), 0},
                              .text = ""};
    } else {
        *token = *expansion->next++;
        if (spvb_hlsl_is_word(token) && token->name->macro && token->name->macro->is_expanding) {
            token->flags |= TOKEN_NEVER_EXPANDS;
        }
    }
}

static bool is_before_parenthesis(hlsl_preprocessor *preprocessor)
{
    const hlsl_expansion *expansion = current_expansion(preprocessor);
    hlsl_lexer ahead = preprocessor->lexer;

    if (expansion) {
        return expansion->next < expansion->end && expansion->next->kind == TOKEN_OPEN_PAREN;
    }
    return spvb_hlsl_peek(preprocessor->unit, &ahead) == '(';
}

static void begin_argument(hlsl_preprocessor *preprocessor, const hlsl_macro_use *use)
{
    SPVB_PUSH(&preprocessor->unit->arena, &preprocessor->arguments,
              (hlsl_macro_argument){.start = use->tokens.count});
}

/* Reads from "(" to its ")", which the use's span then takes in. */
static void read_arguments(hlsl_preprocessor *preprocessor, hlsl_macro_use *use,
                           const hlsl_name *name)
{
    const hlsl_macro *macro = use->macro;
    uint32_t depth = 0;
    hlsl_token token;

    spvb_hlsl_next_raw(preprocessor, &token);
    begin_argument(preprocessor, use);
    for (;;) {
        spvb_hlsl_next_raw(preprocessor, &token);
        spvb_hlsl_spend(preprocessor, 1, use->span);
        if (token.kind == TOKEN_END) {
            spvb_hlsl_fatal(preprocessor->unit, use->span,
                            "the arguments of the macro '%s' have no ')'", name->text);
        }
        if (token.kind == TOKEN_CLOSE_PAREN && depth-- == 0) {
            use->span = spvb_hlsl_join(preprocessor->unit, use->span, token.span);
            return;
        }
        depth += token.kind == TOKEN_OPEN_PAREN;
        bool takes_rest =
            macro->is_variadic &&
            preprocessor->arguments.count - use->first_argument == macro->parameter_count;
        if (token.kind == TOKEN_COMMA && depth == 0 && !takes_rest) {
            begin_argument(preprocessor, use);
        } else {
            spvb_hlsl_add_token(preprocessor, &use->tokens, &token);
            SPVB_LAST(&preprocessor->arguments).count++;
        }
    }
}

static void check_argument_count(hlsl_preprocessor *preprocessor, hlsl_macro_use *use,
                                 const hlsl_name *name)
{
    const hlsl_macro *macro = use->macro;
    uint32_t count = preprocessor->arguments.count - use->first_argument;
    uint32_t wanted = macro->parameter_count - macro->is_variadic;

    use->omits_variable_arguments =
        macro->is_variadic && (wanted ? count == wanted : !use->tokens.count);
    if (macro->is_variadic && count == wanted) {
        begin_argument(preprocessor, use);
    } else if (count != macro->parameter_count && (wanted || count > 1 || use->tokens.count)) {
        spvb_hlsl_fatal(preprocessor->unit, use->span,
                        "the macro '%s' takes %s%u argument%s, not %u", name->text,
                        macro->is_variadic ? "at least " : "", wanted, wanted == 1 ? "" : "s",
                        count);
    }
}

static void expand_macro(hlsl_preprocessor *preprocessor, hlsl_macro *macro, const hlsl_token *name)
{
    hlsl_macro_use use = {macro, name->span, .first_argument = preprocessor->arguments.count};

    spvb_hlsl_descend(preprocessor->unit, name->span);
    if (macro->kind == MACRO_FUNCTION) {
        use.tokens = spvb_hlsl_borrow_list(preprocessor);
        read_arguments(preprocessor, &use, name->name);
        check_argument_count(preprocessor, &use, name->name);
    }
    if (!(name->flags & TOKEN_IS_FROM_MACRO)) {
        SPVB_PUSH(&preprocessor->unit->arena, &preprocessor->unit->messages->macro_uses,
                  (hlsl_use_of_macro){use.span, macro->span, name->name});
    }
    hlsl_tokens result = spvb_hlsl_substitute(preprocessor, &use);
    if (result.count) {
        result.items[0].flags &= (uint8_t)~TOKEN_FOLLOWS_SPACE;
        result.items[0].flags |= name->flags & TOKEN_FOLLOWS_SPACE;
    }
    while (preprocessor->arguments.count > use.first_argument) {
        spvb_hlsl_return_list(preprocessor, SPVB_POP(&preprocessor->arguments).expanded);
    }
    spvb_hlsl_return_list(preprocessor, use.tokens);
    push_expansion(preprocessor, macro, result);
    spvb_hlsl_ascend(preprocessor->unit);
}

/* _Pragma ( string ), 6.10.9. */
static void obey_pragma_operator(hlsl_preprocessor *preprocessor, hlsl_span span)
{
    static const uint8_t kinds[] = {TOKEN_OPEN_PAREN, TOKEN_STRING, TOKEN_CLOSE_PAREN};
    hlsl_token tokens[SPVB_COUNT_OF(kinds)];

    spvb_hlsl_descend(preprocessor->unit, span);
    for (size_t i = 0; i < SPVB_COUNT_OF(kinds); i++) {
        spvb_hlsl_next(preprocessor, &tokens[i]);
        if (tokens[i].kind != kinds[i]) {
            spvb_hlsl_fatal(preprocessor->unit, span, "'_Pragma' takes one string, in parentheses");
        }
    }
    spvb_hlsl_ascend(preprocessor->unit);
    const char *text = spvb_hlsl_unquote(preprocessor, &tokens[1]);
    /* The text is kept as a file is, for the places of messages. */
    spvb_hlsl_spend(preprocessor, sizeof(hlsl_file), span);
    hlsl_lexer lexer = spvb_hlsl_open_text(preprocessor->unit, "<_Pragma>", text, span);
    spvb_hlsl_pragma(preprocessor, &lexer, span);
}

static void replace(hlsl_preprocessor *preprocessor, hlsl_token *token, hlsl_token_kind kind,
                    const char *text)
{
    token->kind = (uint8_t)kind;
    token->text = text;
    token->length = (uint32_t)strlen(text);
    spvb_hlsl_spend(preprocessor, token->length, token->span);
}

static void replace_by_number(hlsl_preprocessor *preprocessor, hlsl_token *token, uint32_t number)
{
    replace(preprocessor, token, TOKEN_NUMBER, spvb_hlsl_format(preprocessor->unit, "%u", number));
}

/* Reads the operand of a query, in which no macro is expanded. */
static bool answer_query(hlsl_preprocessor *preprocessor, const hlsl_macro *query,
                         const hlsl_token *name)
{
    hlsl_macro_use use = {query, name->span, spvb_hlsl_borrow_list(preprocessor),
                          .first_argument = preprocessor->arguments.count};

    spvb_hlsl_descend(preprocessor->unit, name->span);
    read_arguments(preprocessor, &use, name->name);
    check_argument_count(preprocessor, &use, name->name);
    spvb_hlsl_ascend(preprocessor->unit);
    const char *operand = spvb_hlsl_spell(preprocessor, use.tokens.items, use.tokens.count);
    preprocessor->arguments.count = use.first_argument;
    spvb_hlsl_return_list(preprocessor, use.tokens);
    return !query->text ||
           strstr(query->text, spvb_hlsl_format(preprocessor->unit, " %s ", operand));
}

/* In a macro's body, that is the line on which the macro's use ends. */
static uint32_t line_of(hlsl_unit *unit, hlsl_span span)
{
    return spvb_hlsl_position(unit, (hlsl_span){span.start + span.length - 1, 1}).line;
}

/* If the token starts the use of a macro, reads the rest of the use, and makes its expansion the
 * next thing to be read. */
static bool expand_name(hlsl_preprocessor *preprocessor, hlsl_token *token)
{
    hlsl_unit *unit = preprocessor->unit;
    hlsl_macro *macro = spvb_hlsl_macro_of(preprocessor, token->name);

    if (!macro || (token->flags & TOKEN_NEVER_EXPANDS)) {
        return false;
    }
    if ((macro->kind == MACRO_FUNCTION || macro->kind == MACRO_QUERY) &&
        !is_before_parenthesis(preprocessor)) {
        return false;
    }
    switch (macro->kind) {
    case MACRO_OBJECT:
    case MACRO_FUNCTION:
        expand_macro(preprocessor, macro, token);
        return true;
    case MACRO_PRAGMA:
        /* In an argument it waits for the rescan, so that it acts where it ends up. */
        if (preprocessor->arguments.count) {
            return false;
        }
        obey_pragma_operator(preprocessor, token->span);
        return true;
    case MACRO_LINE:
        replace_by_number(preprocessor, token, line_of(unit, token->span));
        break;
    case MACRO_FILE:
        replace(preprocessor, token, TOKEN_STRING,
                spvb_hlsl_quote(preprocessor, spvb_hlsl_position(unit, token->span).path));
        break;
    case MACRO_BASE_FILE:
        replace(preprocessor, token, TOKEN_STRING,
                spvb_hlsl_quote(preprocessor, unit->source->name));
        break;
    case MACRO_INCLUDE_LEVEL:
        replace_by_number(preprocessor, token, preprocessor->files.count - 1);
        break;
    case MACRO_STRING:
        replace(preprocessor, token, TOKEN_STRING, macro->text);
        break;
    case MACRO_QUERY:
        replace_by_number(preprocessor, token, answer_query(preprocessor, macro, token));
        break;
    case MACRO_COUNTER:
        replace_by_number(preprocessor, token, preprocessor->counter++);
        break;
    case MACRO_HAS_INCLUDE:
        break;
    }
    return false;
}

void spvb_hlsl_next(hlsl_preprocessor *preprocessor, hlsl_token *token)
{
    do {
        spvb_hlsl_next_raw(preprocessor, token);
    } while (spvb_hlsl_is_word(token) && expand_name(preprocessor, token));
}

hlsl_tokens spvb_hlsl_expand_all(hlsl_preprocessor *preprocessor, const hlsl_token *tokens,
                                 size_t count)
{
    hlsl_tokens result = spvb_hlsl_borrow_list(preprocessor);
    hlsl_token token;

    spvb_hlsl_begin_isolated(preprocessor, tokens, count);
    do {
        spvb_hlsl_next(preprocessor, &token);
        spvb_hlsl_add_token(preprocessor, &result, &token);
    } while (token.kind != TOKEN_END);
    spvb_hlsl_end_isolated(preprocessor);
    result.count--;
    return result;
}
