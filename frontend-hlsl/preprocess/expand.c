/* Finds the uses of macros, and rescans what they expand to (6.10.3.4).
 *
 * Expansions are a stack on top of the file. A macro is off while its expansion is on the stack,
 * and a token that names it in that time never expands. */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include "frontend-hlsl/messages.h"

#include <string.h>

static void push_expansion(hlsl_preprocessor *pp, hlsl_macro *macro, hlsl_tokens tokens)
{
    macro->is_expanding = true;
    SPVB_PUSH(&pp->unit->arena, &pp->expansions,
              (hlsl_expansion){tokens.items, tokens.items + tokens.count, macro, tokens});
}

static void pop_expansion(hlsl_preprocessor *pp)
{
    hlsl_expansion *top = &SPVB_POP(&pp->expansions);

    top->macro->is_expanding = false;
    spvb_hlsl_return_list(pp, top->storage);
}

void spvb_hlsl_begin_isolated(hlsl_preprocessor *pp, const hlsl_token *tokens, size_t count)
{
    SPVB_PUSH(&pp->unit->arena, &pp->expansions,
              (hlsl_expansion){.next = tokens, .end = tokens + count});
}

void spvb_hlsl_end_isolated(hlsl_preprocessor *pp)
{
    while (SPVB_LAST(&pp->expansions).macro) {
        pop_expansion(pp);
    }
    pp->expansions.count--;
}

/* What the next token comes from, or NULL for the file. */
static hlsl_expansion *current_expansion(hlsl_preprocessor *pp)
{
    while (pp->expansions.count) {
        hlsl_expansion *top = &SPVB_LAST(&pp->expansions);
        if (top->next < top->end || !top->macro) {
            return top;
        }
        pop_expansion(pp);
    }
    return NULL;
}

void spvb_hlsl_next_raw(hlsl_preprocessor *pp, hlsl_token *token)
{
    hlsl_expansion *expansion = current_expansion(pp);

    if (!expansion) {
        spvb_hlsl_lex(pp->unit, &pp->lexer, token);
        while (token->kind == TOKEN_HASH && (token->flags & TOKEN_STARTS_LINE)) {
            spvb_hlsl_directive(pp, token);
            spvb_hlsl_lex(pp->unit, &pp->lexer, token);
        }
    } else if (expansion->next == expansion->end) {
        /* Only a directive can complain of this, and the lexer is at its end. */
        *token = (hlsl_token){TOKEN_END, .span = {spvb_hlsl_place_of(&pp->lexer), 0}, .text = ""};
    } else {
        *token = *expansion->next++;
        if (spvb_hlsl_is_word(token) && token->name->macro && token->name->macro->is_expanding) {
            token->flags |= TOKEN_NEVER_EXPANDS;
        }
    }
}

static bool is_before_parenthesis(hlsl_preprocessor *pp)
{
    const hlsl_expansion *expansion = current_expansion(pp);
    hlsl_lexer ahead = pp->lexer;

    if (expansion) {
        return expansion->next < expansion->end && expansion->next->kind == TOKEN_OPEN_PAREN;
    }
    return spvb_hlsl_peek(pp->unit, &ahead) == '(';
}

static void begin_argument(hlsl_preprocessor *pp, const hlsl_macro_use *use)
{
    SPVB_PUSH(&pp->unit->arena, &pp->arguments, (hlsl_argument){.start = use->tokens.count});
}

/* Reads from "(" to its ")", which the use's span then takes in. */
static void read_arguments(hlsl_preprocessor *pp, hlsl_macro_use *use, const hlsl_name *name)
{
    const hlsl_macro *macro = use->macro;
    uint32_t depth = 0;
    hlsl_token token;

    spvb_hlsl_next_raw(pp, &token);
    begin_argument(pp, use);
    for (;;) {
        spvb_hlsl_next_raw(pp, &token);
        spvb_hlsl_spend(pp, 1, use->span);
        if (token.kind == TOKEN_END) {
            spvb_hlsl_fatal(pp->unit, use->span, "the arguments of the macro '%s' have no ')'",
                            name->text);
        }
        if (token.kind == TOKEN_CLOSE_PAREN && depth-- == 0) {
            use->span = spvb_hlsl_join(pp->unit, use->span, token.span);
            return;
        }
        depth += token.kind == TOKEN_OPEN_PAREN;
        bool takes_rest = macro->is_variadic &&
                          pp->arguments.count - use->first_argument == macro->parameter_count;
        if (token.kind == TOKEN_COMMA && depth == 0 && !takes_rest) {
            begin_argument(pp, use);
        } else {
            spvb_hlsl_add_token(pp, &use->tokens, &token);
            SPVB_LAST(&pp->arguments).count++;
        }
    }
}

static void check_argument_count(hlsl_preprocessor *pp, const hlsl_macro_use *use,
                                 const hlsl_name *name)
{
    const hlsl_macro *macro = use->macro;
    uint32_t count = pp->arguments.count - use->first_argument;
    uint32_t wanted = macro->parameter_count - macro->is_variadic;

    if (macro->is_variadic && count == wanted) {
        begin_argument(pp, use);
    } else if (count != macro->parameter_count && (wanted || count > 1 || use->tokens.count)) {
        spvb_hlsl_fatal(pp->unit, use->span, "the macro '%s' takes %s%u argument%s, not %u",
                        name->text, macro->is_variadic ? "at least " : "", wanted,
                        wanted == 1 ? "" : "s", count);
    }
}

static void expand_macro(hlsl_preprocessor *pp, hlsl_macro *macro, const hlsl_token *name)
{
    hlsl_macro_use use = {macro, name->span, .first_argument = pp->arguments.count};

    spvb_hlsl_descend(pp->unit, name->span);
    if (macro->kind == MACRO_FUNCTION) {
        use.tokens = spvb_hlsl_borrow_list(pp);
        read_arguments(pp, &use, name->name);
        check_argument_count(pp, &use, name->name);
    }
    if (!(name->flags & TOKEN_IS_FROM_MACRO)) {
        SPVB_PUSH(&pp->unit->arena, &pp->unit->messages->macro_uses,
                  (hlsl_use_of_macro){use.span, macro->span, name->name});
    }
    hlsl_tokens result = spvb_hlsl_substitute(pp, &use);
    if (result.count) {
        result.items[0].flags &= (uint8_t)~TOKEN_FOLLOWS_SPACE;
        result.items[0].flags |= name->flags & TOKEN_FOLLOWS_SPACE;
    }
    while (pp->arguments.count > use.first_argument) {
        spvb_hlsl_return_list(pp, SPVB_POP(&pp->arguments).expanded);
    }
    spvb_hlsl_return_list(pp, use.tokens);
    push_expansion(pp, macro, result);
    spvb_hlsl_ascend(pp->unit);
}

/* _Pragma ( string ), 6.10.9. */
static void obey_pragma_operator(hlsl_preprocessor *pp, hlsl_span span)
{
    static const uint8_t kinds[] = {TOKEN_OPEN_PAREN, TOKEN_STRING, TOKEN_CLOSE_PAREN};
    hlsl_token tokens[SPVB_COUNT_OF(kinds)];

    spvb_hlsl_descend(pp->unit, span);
    for (size_t i = 0; i < SPVB_COUNT_OF(kinds); i++) {
        spvb_hlsl_next(pp, &tokens[i]);
        if (tokens[i].kind != kinds[i]) {
            spvb_hlsl_fatal(pp->unit, span, "'_Pragma' takes one string, in parentheses");
        }
    }
    spvb_hlsl_ascend(pp->unit);
    const char *text = spvb_hlsl_unquote(pp, &tokens[1]);
    spvb_hlsl_pragma(pp, &(hlsl_lexer){text, text, span.start}, span);
}

static void replace(hlsl_preprocessor *pp, hlsl_token *token, hlsl_token_kind kind,
                    const char *text)
{
    token->kind = (uint8_t)kind;
    token->text = text;
    token->length = (uint32_t)strlen(text);
    spvb_hlsl_spend(pp, token->length, token->span);
}

bool spvb_hlsl_expand_name(hlsl_preprocessor *pp, hlsl_token *token)
{
    hlsl_unit *unit = pp->unit;
    hlsl_macro *macro = spvb_hlsl_macro_of(pp, token->name);

    if (!macro || (token->flags & TOKEN_NEVER_EXPANDS) ||
        (macro->kind == MACRO_FUNCTION && !is_before_parenthesis(pp))) {
        return false;
    }
    switch (macro->kind) {
    case MACRO_OBJECT:
    case MACRO_FUNCTION:
        expand_macro(pp, macro, token);
        return true;
    case MACRO_PRAGMA:
        /* In an argument it waits for the rescan, so that it acts where it ends up. */
        if (pp->arguments.count) {
            return false;
        }
        obey_pragma_operator(pp, token->span);
        return true;
    case MACRO_LINE:
        replace(pp, token, TOKEN_NUMBER,
                spvb_hlsl_format(unit, "%u", spvb_hlsl_position(unit, token->span).line));
        return false;
    case MACRO_FILE:
        replace(pp, token, TOKEN_STRING,
                spvb_hlsl_quote(pp, spvb_hlsl_position(unit, token->span).path));
        return false;
    case MACRO_COUNTER:
        replace(pp, token, TOKEN_NUMBER, spvb_hlsl_format(unit, "%u", pp->counter++));
        return false;
    case MACRO_HAS_INCLUDE:
        break;
    }
    return false;
}

void spvb_hlsl_next(hlsl_preprocessor *pp, hlsl_token *token)
{
    do {
        spvb_hlsl_next_raw(pp, token);
    } while (spvb_hlsl_is_word(token) && spvb_hlsl_expand_name(pp, token));
}

hlsl_tokens spvb_hlsl_expand_all(hlsl_preprocessor *pp, const hlsl_token *tokens, size_t count)
{
    hlsl_tokens result = spvb_hlsl_borrow_list(pp);
    hlsl_token token;

    spvb_hlsl_begin_isolated(pp, tokens, count);
    do {
        spvb_hlsl_next(pp, &token);
        spvb_hlsl_add_token(pp, &result, &token);
    } while (token.kind != TOKEN_END);
    spvb_hlsl_end_isolated(pp);
    result.count--;
    return result;
}
