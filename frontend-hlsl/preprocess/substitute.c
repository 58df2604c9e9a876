/* Argument substitution, the # operator (stringizing) and the ## operator (token pasting):
 * 6.10.3.1 to 6.10.3.3. expand.c explains the whole of macro expansion. */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include <string.h>

/* A token of more bytes than this counts as work by its length, since later stages read each
 * copy. */
enum {
    LONG_TOKEN = 64
};

typedef struct token_range {
    const hlsl_token *first;
    uint32_t count;
} token_range;

static token_range written_argument(const hlsl_preprocessor *preprocessor,
                                    const hlsl_macro_invocation *invocation, uint32_t parameter)
{
    const hlsl_macro_argument *argument =
        &preprocessor->arguments.items[invocation->first_argument + parameter - 1];

    return (token_range){invocation->tokens.items + argument->start, argument->count};
}

/* The prescan: the argument with its macros expanded. It is done at most once, so __COUNTER__ in
 * an argument has one value however often the body names the parameter. */
static token_range expanded_argument(hlsl_preprocessor *preprocessor,
                                     const hlsl_macro_invocation *invocation, uint32_t parameter)
{
    uint32_t index = invocation->first_argument + parameter - 1;
    hlsl_tokens expanded = preprocessor->arguments.items[index].expanded;

    if (!expanded.items) {
        token_range written = written_argument(preprocessor, invocation, parameter);
        expanded = spvb_hlsl_expand_all(preprocessor, written.first, written.count);
        /* Index again: the expansion may have moved the array. */
        preprocessor->arguments.items[index].expanded = expanded;
    }
    return (token_range){expanded.items, expanded.count};
}

/* The # operator: makes `string` a literal that spells the argument. */
static void stringize(hlsl_preprocessor *preprocessor, token_range argument, hlsl_token *string)
{
    spvb_arena *arena = &preprocessor->unit->arena;
    spvb_text text = {0};

    spvb_text_append(arena, &text, "\"", 1);
    for (uint32_t i = 0; i < argument.count; i++) {
        const hlsl_token *token = &argument.first[i];
        const char *spelling = spvb_hlsl_token_text(token);
        bool is_literal = token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER;
        spvb_hlsl_count_work(preprocessor, token->length, string->span);
        spvb_text_append(arena, &text, " ", i > 0 && (token->flags & TOKEN_FOLLOWS_SPACE));
        for (uint32_t j = 0; j < token->length; j++) {
            spvb_text_append(arena, &text, "\\",
                             is_literal && (spelling[j] == '"' || spelling[j] == '\\'));
            spvb_text_append(arena, &text, &spelling[j], 1);
        }
    }
    spvb_text_append(arena, &text, "\"", 1);
    string->kind = TOKEN_STRING;
    string->text = text.items;
    string->length = text.count;
}

/* The ## operator: joins the two spellings, lexes them again, and puts the result in `left`.
 * Returns false if that is not one token. As in DXC this is no error: `a.##b` stays `a` `.` `b`. */
static bool paste(hlsl_preprocessor *preprocessor, hlsl_token *left, const hlsl_token *right,
                  hlsl_span span)
{
    size_t length = (size_t)left->length + right->length;

    spvb_hlsl_count_work(preprocessor, length, span);
    char *text = SPVB_NEW(&preprocessor->unit->arena, char, length + 1);
    memcpy(text, spvb_hlsl_token_text(left), left->length);
    memcpy(text + left->length, spvb_hlsl_token_text(right), right->length);
    if (left->kind == TOKEN_SLASH && (text[1] == '/' || text[1] == '*')) {
        spvb_hlsl_fatal(preprocessor->unit, span, "'##' cannot make a comment");
    }
    hlsl_lexer lexer = spvb_hlsl_lexer_of(text, 0);
    hlsl_token pasted;
    spvb_hlsl_lex_in_line(preprocessor->unit, &lexer, &pasted);
    if (pasted.length != length) {
        return false;
    }
    pasted.flags = (left->flags & TOKEN_FOLLOWS_SPACE) | TOKEN_IS_FROM_MACRO;
    pasted.span = span;
    *left = pasted;
    return true;
}

/* The tokens that replace one token of the body: an argument, or else a single token, which is
 * built in `scratch`. */
static token_range replacement_of(hlsl_preprocessor *preprocessor,
                                  const hlsl_macro_invocation *invocation,
                                  const hlsl_body_token *body_token, bool follows_paste,
                                  hlsl_token *scratch)
{
    *scratch = body_token->token;
    scratch->span = invocation->span;
    scratch->flags |= TOKEN_IS_FROM_MACRO;
    if (body_token->is_stringized) {
        stringize(preprocessor, written_argument(preprocessor, invocation, body_token->parameter),
                  scratch);
    } else if (body_token->parameter) {
        return (follows_paste || body_token->is_pasted_to_next) &&
                       !preprocessor->unit->options.expands_before_pasting
                   ? written_argument(preprocessor, invocation, body_token->parameter)
                   : expanded_argument(preprocessor, invocation, body_token->parameter);
    }
    return (token_range){scratch, 1};
}

/* Whether the body has GNU's `, ## __VA_ARGS__` here. That pastes nothing, and deletes the comma
 * if the variable arguments are left out. */
static bool has_optional_comma(const hlsl_macro *macro, uint32_t index)
{
    const hlsl_body_token *body_token = &macro->body[index];

    return macro->is_variadic && body_token->parameter == macro->parameter_count &&
           !body_token->is_stringized && body_token[-1].token.kind == TOKEN_COMMA;
}

hlsl_tokens spvb_hlsl_substitute(hlsl_preprocessor *preprocessor,
                                 const hlsl_macro_invocation *invocation)
{
    const hlsl_macro *macro = invocation->macro;
    hlsl_tokens result = spvb_hlsl_borrow_list(preprocessor);
    /* Where in `result` the current chain `a ## b ## c` starts. If its operands so far were
     * empty there is nothing to paste to, which does the job of the standard's placemarker
     * tokens. */
    uint32_t chain_start = 0;

    for (uint32_t i = 0; i < macro->length; i++) {
        const hlsl_body_token *body_token = &macro->body[i];
        bool follows_paste = i > 0 && body_token[-1].is_pasted_to_next;
        hlsl_token scratch;
        token_range range =
            replacement_of(preprocessor, invocation, body_token, follows_paste, &scratch);
        uint32_t first = 0; /* 1 if pasting consumes the first token of the range. */

        spvb_hlsl_count_work(preprocessor, range.count + 1, invocation->span);
        if (!follows_paste) {
            chain_start = result.count;
        } else if (has_optional_comma(macro, i)) {
            result.count -= invocation->omits_variable_arguments;
        } else if (range.count && result.count > chain_start) {
            first = paste(preprocessor, &SPVB_LAST(&result), range.first, invocation->span);
        }
        for (uint32_t j = first; j < range.count; j++) {
            if (range.first[j].length > LONG_TOKEN) {
                spvb_hlsl_count_work(preprocessor, range.first[j].length, invocation->span);
            }
            spvb_hlsl_add_token(preprocessor, &result, &range.first[j]);
        }
        /* An argument takes over the spacing before its parameter. */
        if (range.count && !follows_paste) {
            result.items[chain_start].flags &= (uint8_t)~TOKEN_FOLLOWS_SPACE;
            result.items[chain_start].flags |= body_token->token.flags & TOKEN_FOLLOWS_SPACE;
        }
    }
    return result;
}
