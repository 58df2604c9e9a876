/* Puts arguments into a macro's body, and applies # and ## (6.10.3.1 to 6.10.3.3). */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include <string.h>

/* Each copy of a longer token is work for every later stage, so it counts by its characters. */
enum {
    LONG_TOKEN = 64
};

typedef struct token_range {
    const hlsl_token *first;
    uint32_t count;
} token_range;

static token_range written_argument(const hlsl_preprocessor *preprocessor,
                                    const hlsl_macro_use *use, uint32_t parameter)
{
    const hlsl_macro_argument *argument =
        &preprocessor->arguments.items[use->first_argument + parameter - 1];

    return (token_range){use->tokens.items + argument->start, argument->count};
}

static token_range expanded_argument(hlsl_preprocessor *preprocessor, const hlsl_macro_use *use,
                                     uint32_t parameter)
{
    uint32_t index = use->first_argument + parameter - 1;
    hlsl_tokens expanded = preprocessor->arguments.items[index].expanded;

    if (!expanded.items) {
        token_range written = written_argument(preprocessor, use, parameter);
        expanded = spvb_hlsl_expand_all(preprocessor, written.first, written.count);
        preprocessor->arguments.items[index].expanded = expanded;
    }
    return (token_range){expanded.items, expanded.count};
}

static void make_string(hlsl_preprocessor *preprocessor, token_range argument, hlsl_token *string)
{
    spvb_arena *arena = &preprocessor->unit->arena;
    spvb_text text = {0};

    spvb_text_append(arena, &text, "\"", 1);
    for (uint32_t i = 0; i < argument.count; i++) {
        const hlsl_token *token = &argument.first[i];
        const char *spelling = spvb_hlsl_token_text(token);
        bool is_literal = token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER;
        spvb_hlsl_spend(preprocessor, token->length, string->span);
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

/* False if the two make no single token. They then stay apart, as `a.##b` does in DXC. */
static bool paste(hlsl_preprocessor *preprocessor, hlsl_token *left, const hlsl_token *right,
                  hlsl_span span)
{
    size_t length = (size_t)left->length + right->length;

    spvb_hlsl_spend(preprocessor, length, span);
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

/* What a piece stands for. `own` holds the token, if it is not an argument's. */
static token_range tokens_of(hlsl_preprocessor *preprocessor, const hlsl_macro_use *use,
                             const hlsl_macro_piece *piece, bool follows_paste, hlsl_token *own)
{
    *own = piece->token;
    own->span = use->span;
    own->flags |= TOKEN_IS_FROM_MACRO;
    if (piece->is_quoted) {
        make_string(preprocessor, written_argument(preprocessor, use, piece->parameter), own);
    } else if (piece->parameter) {
        return (follows_paste || piece->is_pasted) &&
                       !preprocessor->unit->options.expands_before_pasting
                   ? written_argument(preprocessor, use, piece->parameter)
                   : expanded_argument(preprocessor, use, piece->parameter);
    }
    return (token_range){own, 1};
}

/* In `, ## __VA_ARGS__` nothing is pasted, and the comma goes if those arguments are omitted. */
static bool has_optional_comma(const hlsl_macro *macro, uint32_t index)
{
    const hlsl_macro_piece *piece = &macro->body[index];

    return macro->is_variadic && piece->parameter == macro->parameter_count && !piece->is_quoted &&
           piece[-1].token.kind == TOKEN_COMMA;
}

hlsl_tokens spvb_hlsl_substitute(hlsl_preprocessor *preprocessor, const hlsl_macro_use *use)
{
    const hlsl_macro *macro = use->macro;
    hlsl_tokens result = spvb_hlsl_borrow_list(preprocessor);
    /* Where the operands of the current run of ## start. Empty ones leave nothing to paste to. */
    uint32_t run_start = 0;

    for (uint32_t i = 0; i < macro->length; i++) {
        const hlsl_macro_piece *piece = &macro->body[i];
        bool follows_paste = i > 0 && piece[-1].is_pasted;
        hlsl_token own;
        token_range range = tokens_of(preprocessor, use, piece, follows_paste, &own);
        uint32_t first = 0;

        spvb_hlsl_spend(preprocessor, range.count + 1, use->span);
        if (!follows_paste) {
            run_start = result.count;
        } else if (has_optional_comma(macro, i)) {
            result.count -= use->omits_variable_arguments;
        } else if (range.count && result.count > run_start) {
            first = paste(preprocessor, &SPVB_LAST(&result), range.first, use->span);
        }
        for (uint32_t j = first; j < range.count; j++) {
            if (range.first[j].length > LONG_TOKEN) {
                spvb_hlsl_spend(preprocessor, range.first[j].length, use->span);
            }
            spvb_hlsl_add_token(preprocessor, &result, &range.first[j]);
        }
        if (range.count && !follows_paste) {
            result.items[run_start].flags &= (uint8_t)~TOKEN_FOLLOWS_SPACE;
            result.items[run_start].flags |= piece->token.flags & TOKEN_FOLLOWS_SPACE;
        }
    }
    return result;
}
