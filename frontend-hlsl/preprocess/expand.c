/* Macro expansion (6.10.3).
 *
 * The problem: a macro's invocation is replaced by its body, and the result is *rescanned* for
 * more macros together with the text that follows it. That must end even if macros mention
 * themselves or each other, so C forbids a macro to expand inside its own expansion.
 *
 * The technique is an *expansion stack* with disabled macros. (The other usual one, Prosser's,
 * gives each token a hide set.) Tokens are read from the top of the stack, and from the file
 * when the stack is empty. On reading a macro's name:
 * 1. Collect its arguments as they are written, if it is function-like and a "(" follows.
 * 2. Substitute them into the body (substitute.c). Each is first fully expanded on its own,
 *    which is called *prescan*, unless it is an operand of # or ##.
 * 3. Push the result on the stack, and disable the macro. Reading on is the rescan.
 * 4. Pop the entry, and enable the macro, when a token beyond its last is asked for.
 *
 * A name that is read while its macro is disabled is *painted blue*: it gets
 * TOKEN_NEVER_EXPANDS, and stays as it is even if it is rescanned later, when the macro is
 * enabled again.
 *
 *     #define N N + 1
 *     #define TWICE(x) x * x
 *     TWICE(N);
 *
 *     step                                   stack, top last     result
 *     collect the argument                   (empty)             N
 *     prescan it: N expands, is disabled     [] [N + 1]
 *     read on: the inner N is painted (N')   []                  N' + 1
 *     substitute and push; N is enabled      [N' + 1 * N' + 1]
 *     rescan: N' does not expand             (empty)             N + 1 * N + 1 ;
 *
 * The entry [] is the argument, which is read in isolation: see spvb_hlsl_begin_isolated. */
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

/* Pops the macro expansions that are used up. Returns the entry that the next token comes from,
 * or NULL if it comes from the file. */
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

void spvb_hlsl_next_unexpanded(hlsl_preprocessor *preprocessor, hlsl_token *token)
{
    hlsl_expansion *expansion = current_expansion(preprocessor);

    if (!expansion) {
        spvb_hlsl_lex(preprocessor->unit, &preprocessor->lexer, token);
        while (token->kind == TOKEN_HASH && (token->flags & TOKEN_STARTS_LINE)) {
            spvb_hlsl_directive(preprocessor, token);
            spvb_hlsl_lex(preprocessor->unit, &preprocessor->lexer, token);
        }
    } else if (expansion->next == expansion->end) {
        /* The end of isolated tokens. Only a directive reports an error at this token, so it is
         * put where the lexer stands, which is at the end of the directive's line. */
        *token = (hlsl_token){TOKEN_END, .span = {spvb_hlsl_lexer_offset(&preprocessor->lexer), 0},
                              .text = ""};
    } else {
        *token = *expansion->next++;
        if (spvb_hlsl_is_word(token) && token->name->macro && token->name->macro->is_expanding) {
            token->flags |= TOKEN_NEVER_EXPANDS;
        }
    }
}

/* Whether the next token is "(". Without one, the name of a function-like macro is a plain name. */
static bool is_before_parenthesis(hlsl_preprocessor *preprocessor)
{
    const hlsl_expansion *expansion = current_expansion(preprocessor);
    hlsl_lexer ahead = preprocessor->lexer;

    if (expansion) {
        return expansion->next < expansion->end && expansion->next->kind == TOKEN_OPEN_PAREN;
    }
    return spvb_hlsl_peek(preprocessor->unit, &ahead) == '(';
}

static void begin_argument(hlsl_preprocessor *preprocessor, const hlsl_macro_invocation *invocation)
{
    SPVB_PUSH(&preprocessor->unit->arena, &preprocessor->arguments,
              (hlsl_macro_argument){.start = invocation->tokens.count});
}

/* Collects the arguments from "(" to the matching ")", and extends the invocation's span to
 * there. */
static void read_arguments(hlsl_preprocessor *preprocessor, hlsl_macro_invocation *invocation,
                           const hlsl_name *name)
{
    const hlsl_macro *macro = invocation->macro;
    uint32_t depth = 0;
    hlsl_token token;

    spvb_hlsl_next_unexpanded(preprocessor, &token);
    begin_argument(preprocessor, invocation);
    for (;;) {
        spvb_hlsl_next_unexpanded(preprocessor, &token);
        spvb_hlsl_count_work(preprocessor, 1, invocation->span);
        if (token.kind == TOKEN_END) {
            spvb_hlsl_fatal(preprocessor->unit, invocation->span,
                            "the arguments of the macro '%s' have no ')'", name->text);
        }
        if (token.kind == TOKEN_CLOSE_PAREN && depth-- == 0) {
            invocation->span = spvb_hlsl_join(preprocessor->unit, invocation->span, token.span);
            return;
        }
        depth += token.kind == TOKEN_OPEN_PAREN;
        bool takes_rest =
            macro->is_variadic &&
            preprocessor->arguments.count - invocation->first_argument == macro->parameter_count;
        if (token.kind == TOKEN_COMMA && depth == 0 && !takes_rest) {
            begin_argument(preprocessor, invocation);
        } else {
            spvb_hlsl_add_token(preprocessor, &invocation->tokens, &token);
            SPVB_LAST(&preprocessor->arguments).count++;
        }
    }
}

/* `f()` was collected as one empty argument, which also suits a macro without parameters.
 * Variable arguments that are left out get an empty argument here. */
static void check_argument_count(hlsl_preprocessor *preprocessor, hlsl_macro_invocation *invocation,
                                 const hlsl_name *name)
{
    const hlsl_macro *macro = invocation->macro;
    uint32_t count = preprocessor->arguments.count - invocation->first_argument;
    uint32_t wanted = macro->parameter_count - macro->is_variadic;

    invocation->omits_variable_arguments =
        macro->is_variadic && (wanted ? count == wanted : !invocation->tokens.count);
    if (macro->is_variadic && count == wanted) {
        begin_argument(preprocessor, invocation);
    } else if (count != macro->parameter_count &&
               (wanted || count > 1 || invocation->tokens.count)) {
        spvb_hlsl_fatal(preprocessor->unit, invocation->span,
                        "the macro '%s' takes %s%u argument%s, not %u", name->text,
                        macro->is_variadic ? "at least " : "", wanted, wanted == 1 ? "" : "s",
                        count);
    }
}

/* Steps 1 to 3 above, for a macro that has a body. */
static void expand_macro(hlsl_preprocessor *preprocessor, hlsl_macro *macro, const hlsl_token *name)
{
    hlsl_macro_invocation invocation = {macro, name->span,
                                        .first_argument = preprocessor->arguments.count};

    spvb_hlsl_descend(preprocessor->unit, name->span);
    if (macro->kind == MACRO_FUNCTION) {
        invocation.tokens = spvb_hlsl_borrow_list(preprocessor);
        read_arguments(preprocessor, &invocation, name->name);
        check_argument_count(preprocessor, &invocation, name->name);
    }
    /* For the note "in expansion of macro". */
    if (!(name->flags & TOKEN_IS_FROM_MACRO)) {
        SPVB_PUSH(&preprocessor->unit->arena, &preprocessor->unit->messages->expansion_sites,
                  (hlsl_expansion_site){invocation.span, macro->span, name->name});
    }
    hlsl_tokens result = spvb_hlsl_substitute(preprocessor, &invocation);
    /* The expansion takes over the spacing before the macro's name, which # and -P can show. */
    if (result.count) {
        result.items[0].flags &= (uint8_t)~TOKEN_FOLLOWS_SPACE;
        result.items[0].flags |= name->flags & TOKEN_FOLLOWS_SPACE;
    }
    while (preprocessor->arguments.count > invocation.first_argument) {
        spvb_hlsl_return_list(preprocessor, SPVB_POP(&preprocessor->arguments).expanded);
    }
    spvb_hlsl_return_list(preprocessor, invocation.tokens);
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
        spvb_hlsl_next_expanded(preprocessor, &tokens[i]);
        if (tokens[i].kind != kinds[i]) {
            spvb_hlsl_fatal(preprocessor->unit, span, "'_Pragma' takes one string, in parentheses");
        }
    }
    spvb_hlsl_ascend(preprocessor->unit);
    const char *text = spvb_hlsl_unquote(preprocessor, &tokens[1]);
    /* The text enters the source map as a file of its own, so count that memory as work. */
    spvb_hlsl_count_work(preprocessor, sizeof(hlsl_file), span);
    hlsl_lexer lexer = spvb_hlsl_open_text(preprocessor->unit, "<_Pragma>", text, span);
    spvb_hlsl_pragma(preprocessor, &lexer, span);
}

/* Turns the name of a built-in macro into its value. */
static void replace(hlsl_preprocessor *preprocessor, hlsl_token *token, hlsl_token_kind kind,
                    const char *text)
{
    token->kind = (uint8_t)kind;
    token->text = text;
    token->length = (uint32_t)strlen(text);
    spvb_hlsl_count_work(preprocessor, token->length, token->span);
}

static void replace_by_number(hlsl_preprocessor *preprocessor, hlsl_token *token, uint32_t number)
{
    replace(preprocessor, token, TOKEN_NUMBER, spvb_hlsl_format(preprocessor->unit, "%u", number));
}

/* Reads the operand of __has_feature or the like, unexpanded, and looks it up. */
static bool evaluate_feature_test(hlsl_preprocessor *preprocessor, const hlsl_macro *test,
                                  const hlsl_token *name)
{
    hlsl_macro_invocation invocation = {test, name->span, spvb_hlsl_borrow_list(preprocessor),
                                        .first_argument = preprocessor->arguments.count};

    spvb_hlsl_descend(preprocessor->unit, name->span);
    read_arguments(preprocessor, &invocation, name->name);
    check_argument_count(preprocessor, &invocation, name->name);
    spvb_hlsl_ascend(preprocessor->unit);
    const char *operand =
        spvb_hlsl_spell(preprocessor, invocation.tokens.items, invocation.tokens.count);
    preprocessor->arguments.count = invocation.first_argument;
    spvb_hlsl_return_list(preprocessor, invocation.tokens);
    return !test->text || strstr(test->text, spvb_hlsl_format(preprocessor->unit, " %s ", operand));
}

/* The value of __LINE__. In a macro's body, that is the line on which the invocation ends. */
static uint32_t line_of(hlsl_unit *unit, hlsl_span span)
{
    return spvb_hlsl_position(unit, (hlsl_span){span.start + span.length - 1, 1}).line;
}

/* Returns true if the token began an invocation, which has been consumed: the caller must read
 * again. Returns false if the token is to be passed on, perhaps changed into the value of a
 * built-in macro. */
static bool expand_name(hlsl_preprocessor *preprocessor, hlsl_token *token)
{
    hlsl_unit *unit = preprocessor->unit;
    hlsl_macro *macro = spvb_hlsl_macro_of(preprocessor, token->name);

    if (!macro || (token->flags & TOKEN_NEVER_EXPANDS)) {
        return false;
    }
    if ((macro->kind == MACRO_FUNCTION || macro->kind == MACRO_FEATURE_TEST) &&
        !is_before_parenthesis(preprocessor)) {
        return false;
    }
    switch (macro->kind) {
    case MACRO_OBJECT:
    case MACRO_FUNCTION:
        expand_macro(preprocessor, macro, token);
        return true;
    case MACRO_PRAGMA:
        /* During the prescan of an argument it is left alone. It then acts in the rescan, at the
         * point where the macro's body puts it. */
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
    case MACRO_FEATURE_TEST:
        replace_by_number(preprocessor, token, evaluate_feature_test(preprocessor, macro, token));
        break;
    case MACRO_COUNTER:
        replace_by_number(preprocessor, token, preprocessor->counter++);
        break;
    case MACRO_HAS_INCLUDE:
        /* It has a value only in an #if, where if_expressions.c reads it. */
        break;
    }
    return false;
}

void spvb_hlsl_next_expanded(hlsl_preprocessor *preprocessor, hlsl_token *token)
{
    do {
        spvb_hlsl_next_unexpanded(preprocessor, token);
    } while (spvb_hlsl_is_word(token) && expand_name(preprocessor, token));
}

hlsl_tokens spvb_hlsl_expand_all(hlsl_preprocessor *preprocessor, const hlsl_token *tokens,
                                 size_t count)
{
    hlsl_tokens result = spvb_hlsl_borrow_list(preprocessor);
    hlsl_token token;

    spvb_hlsl_begin_isolated(preprocessor, tokens, count);
    do {
        spvb_hlsl_next_expanded(preprocessor, &token);
        spvb_hlsl_add_token(preprocessor, &result, &token);
    } while (token.kind != TOKEN_END);
    spvb_hlsl_end_isolated(preprocessor);
    result.count--;
    return result;
}
