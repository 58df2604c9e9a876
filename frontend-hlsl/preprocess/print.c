/* -P: writes the preprocessed tokens as text. Empty lines and #line directives keep each token
 * at the file and line that it came from. */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include "support/ascii.h"

#include <string.h>

enum {
    /* A longer gap is bridged by a #line. */
    MAX_EMPTY_LINES = 8,
    MAX_INDENT = 80,
};

typedef struct printer {
    hlsl_preprocessor preprocessor;
    spvb_text text;
    hlsl_position at; /* The file and line that the current line of output stands for. */
    bool is_line_empty;
} printer;

static void put(printer *state, const char *text, size_t length)
{
    spvb_text_append(&state->preprocessor.unit->arena, &state->text, text, length);
}

static void end_line(printer *state)
{
    put(state, "\n", 1);
    state->at.line++;
    state->is_line_empty = true;
}

/* Starts new lines, or writes a #line, until the output is at this position. A macro invocation
 * of several lines yields tokens out of line order: unless `may_go_back`, a token from an
 * earlier line stays on the current one. */
static void move_to(printer *state, hlsl_position position, bool may_go_back)
{
    bool is_same_file = position.path == state->at.path;

    if (is_same_file && position.line < state->at.line && !may_go_back) {
        return;
    }
    /* The difference is unsigned, so going back counts as a long gap. */
    if (!is_same_file || position.line - state->at.line > MAX_EMPTY_LINES) {
        spvb_text_print(&state->preprocessor.unit->arena, &state->text, "%s#line %u %s\n",
                        state->is_line_empty ? "" : "\n", position.line,
                        spvb_hlsl_quote(&state->preprocessor, position.path));
        state->at = position;
        state->is_line_empty = true;
    }
    while (state->at.line < position.line) {
        end_line(state);
    }
}

/* Whether two tokens might lex differently with no space between them, as `+` `+` and `1e` `-`
 * do. */
static bool might_merge(const hlsl_token *left, const hlsl_token *right)
{
    static const char never_merging[] = "()[]{},;?~";
    bool left_is_word = spvb_hlsl_is_word(left);
    char last = spvb_hlsl_token_text(left)[left->length - 1];
    char first = *spvb_hlsl_token_text(right);

    if (spvb_hlsl_is_word(right) || right->kind == TOKEN_NUMBER) {
        return left_is_word || left->kind == TOKEN_NUMBER ||
               (last == '.' && right->kind == TOKEN_NUMBER);
    }
    if (left->kind == TOKEN_NUMBER) {
        return first == '.' || (spvb_is_letter(last) && (first == '+' || first == '-'));
    }
    return !left_is_word && !strchr(never_merging, last) && !strchr(never_merging, first);
}

static void print_token(printer *state, const hlsl_token *token)
{
    hlsl_unit *unit = state->preprocessor.unit;
    hlsl_position position = spvb_hlsl_position(unit, token->span);
    bool is_pragma = token->flags & TOKEN_IS_PRAGMA;

    if (state->text.count + (size_t)token->length > SPVB_LIMIT_FILE_SIZE) {
        spvb_hlsl_fatal(unit, token->span, "the output grows past the limit of %d MiB here",
                        SPVB_LIMIT_FILE_SIZE >> 20);
    }
    if (is_pragma && !state->is_line_empty) {
        end_line(state);
    }
    move_to(state, position, state->is_line_empty || (token->flags & TOKEN_STARTS_LINE));
    if (is_pragma) {
        spvb_text_print(&unit->arena, &state->text, "#pragma %s", token->text);
        end_line(state);
        return;
    }
    if (state->is_line_empty) {
        spvb_text_print(&unit->arena, &state->text, "%*s",
                        position.column <= MAX_INDENT ? (int)position.column - 1 : 0, "");
    } else {
        put(state, " ", (token->flags & TOKEN_FOLLOWS_SPACE) || might_merge(token - 1, token));
    }
    put(state, spvb_hlsl_token_text(token), token->length);
    state->is_line_empty = false;
}

spvb_text spvb_hlsl_preprocess_to_text(hlsl_unit *unit)
{
    printer state = {.preprocessor = {.unit = unit, .is_for_printing = true},
                     .is_line_empty = true};

    spvb_hlsl_run_preprocessor(&state.preprocessor);
    for (const hlsl_token *token = state.preprocessor.output.items; token->kind != TOKEN_END;
         token++) {
        print_token(&state, token);
    }
    put(&state, "\n", !state.is_line_empty);
    return state.text;
}
