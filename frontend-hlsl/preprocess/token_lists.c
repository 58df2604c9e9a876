/* Temporary lists of tokens, the limits on them, and tokens as text.
 *
 * Each directive and each macro invocation needs a few lists, and the arena cannot free small
 * blocks. So lists go back to a pool, and memory grows with the depth of the expansions, not
 * their number. */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include <string.h>

enum {
    /* A larger list is freed, not pooled. */
    MAX_POOLED_CAPACITY = 4096,
};

hlsl_tokens spvb_hlsl_borrow_list(hlsl_preprocessor *preprocessor)
{
    hlsl_tokens list =
        preprocessor->list_pool.count ? SPVB_POP(&preprocessor->list_pool) : (hlsl_tokens){0};

    list.count = 0;
    (void)SPVB_RESERVE(&preprocessor->unit->arena, &list, 1);
    return list;
}

void spvb_hlsl_return_list(hlsl_preprocessor *preprocessor, hlsl_tokens list)
{
    if (list.capacity > MAX_POOLED_CAPACITY) {
        spvb_arena_discard(&preprocessor->unit->arena, list.items,
                           list.capacity * sizeof *list.items);
    } else if (list.capacity) {
        SPVB_PUSH(&preprocessor->unit->arena, &preprocessor->list_pool, list);
    }
}

/* The limit needs checking only when a list is full: it is a power of two, as every capacity is. */
void spvb_hlsl_grow_list(hlsl_preprocessor *preprocessor, hlsl_tokens *list, hlsl_span span)
{
    if (list->count >= SPVB_LIMIT_HLSL_TOKENS) {
        spvb_hlsl_fatal(preprocessor->unit, span,
                        "the source grows past the limit of %u tokens here",
                        SPVB_LIMIT_HLSL_TOKENS);
    }
    (void)SPVB_RESERVE(&preprocessor->unit->arena, list, list->count + 1);
}

void spvb_hlsl_count_work(hlsl_preprocessor *preprocessor, size_t work, hlsl_span span)
{
    preprocessor->work += work;
    if (preprocessor->work > SPVB_LIMIT_HLSL_EXPANSION) {
        spvb_hlsl_fatal(preprocessor->unit, span,
                        "macros expand past the limit of %d tokens in all here",
                        SPVB_LIMIT_HLSL_EXPANSION);
    }
}

hlsl_tokens spvb_hlsl_read_line(hlsl_preprocessor *preprocessor, hlsl_lexer *lexer)
{
    hlsl_tokens line = spvb_hlsl_borrow_list(preprocessor);
    hlsl_token token;

    while (spvb_hlsl_lex_in_line(preprocessor->unit, lexer, &token)) {
        spvb_hlsl_add_token(preprocessor, &line, &token);
    }
    spvb_hlsl_add_token(preprocessor, &line, &token);
    spvb_hlsl_count_work(preprocessor, line.count, token.span);
    line.count--;
    return line;
}

bool spvb_hlsl_is_spelled(const hlsl_token *token, const char *text)
{
    /* Comparing the first letter inline saves 1.3% on a source that is mostly directives. */
    return spvb_hlsl_is_word(token) && *token->name->text == *text &&
           strcmp(token->name->text, text) == 0;
}

const char *spvb_hlsl_spell(hlsl_preprocessor *preprocessor, const hlsl_token *tokens, size_t count)
{
    spvb_text text = {0};

    for (size_t i = 0; i < count; i++) {
        spvb_hlsl_count_work(preprocessor, tokens[i].length, tokens[i].span);
        spvb_text_append(&preprocessor->unit->arena, &text, " ",
                         i > 0 && (tokens[i].flags & TOKEN_FOLLOWS_SPACE));
        spvb_text_append(&preprocessor->unit->arena, &text, spvb_hlsl_token_text(&tokens[i]),
                         tokens[i].length);
    }
    return spvb_text_string(&text);
}

const char *spvb_hlsl_unquote(hlsl_preprocessor *preprocessor, const hlsl_token *string)
{
    spvb_hlsl_count_work(preprocessor, string->length, string->span);
    char *text =
        spvb_arena_copy_string(&preprocessor->unit->arena, string->text + 1, string->length - 2);
    char *end = text;

    for (const char *next = text; *next; next++) {
        next += next[0] == '\\' && (next[1] == '\\' || next[1] == '"');
        *end++ = *next;
    }
    *end = '\0';
    return text;
}

const char *spvb_hlsl_quote(hlsl_preprocessor *preprocessor, const char *text)
{
    spvb_arena *arena = &preprocessor->unit->arena;
    spvb_text quoted = {0};

    spvb_text_append(arena, &quoted, "\"", 1);
    for (; *text; text++) {
        spvb_text_append(arena, &quoted, "\\", *text == '"' || *text == '\\' || *text == '\n');
        spvb_text_append(arena, &quoted, *text == '\n' ? "n" : text, 1);
    }
    spvb_text_append(arena, &quoted, "\"", 1);
    return quoted.items;
}
