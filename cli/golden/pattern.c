/* Rewrites Perl's shorthands for regcomp: `%\w+` becomes `%[[:alnum:]_]+`. */
#include "cli/golden/pattern.h"

#include <ctype.h>

typedef struct translator {
    spvb_arena *arena;
    const char *at;
    spvb_text expression;
    /* Whether a repeat, such as `*`, may come next. */
    bool can_repeat;
} translator;

/* What "\d" and its like stand for between brackets, or NULL. */
static const char *class_members(char letter)
{
    switch (letter) {
    case 'd':
        return "0-9";
    case 's':
        return "[:space:]";
    case 'w':
        return "[:alnum:]_";
    default:
        return NULL;
    }
}

static void copy(translator *state, size_t length)
{
    spvb_text_append(state->arena, &state->expression, state->at, length);
    state->at += length;
}

static const char *translate_escape(translator *state)
{
    unsigned char letter = (unsigned char)state->at[1];
    const char *members = class_members((char)tolower(letter));

    if (members) {
        spvb_text_print(state->arena, &state->expression, "[%s%s]", isupper(letter) ? "^" : "",
                        members);
        state->at += 2;
        return NULL;
    }
    if (!letter || (isalpha(letter) && letter != 'b')) {
        return format_text(state->arena, "a pattern has no '%.2s'", state->at);
    }
    /* GNU's regcomp takes these for anchors when they are escaped. */
    state->at += strchr("<>`'", letter) != NULL;
    copy(state, *state->at == '\\' ? 2 : 1);
    return NULL;
}

static const char *translate_brackets(translator *state)
{
    copy(state, state->at[1] == '^' ? 2 : 1);
    copy(state, *state->at == ']');
    while (*state->at && *state->at != ']') {
        const char *class_end = starts_with(state->at, "[:") ? strstr(state->at, ":]") : NULL;
        const char *members = *state->at == '\\' ? class_members(state->at[1]) : NULL;

        if (members) {
            spvb_text_print(state->arena, &state->expression, "%s", members);
            state->at += 2;
        } else if (*state->at == '\\') {
            return "between brackets, a backslash goes only before d, s or w";
        } else {
            copy(state, class_end ? (size_t)(class_end - state->at) + 2 : 1);
        }
    }
    if (!*state->at) {
        return "a '[' is not closed";
    }
    copy(state, 1);
    return NULL;
}

/* This refuses Perl's lazy `.*?`, which POSIX would read as `(.*)?`. */
static const char *translate_repeat(translator *state)
{
    size_t length = 1;

    if (!state->can_repeat) {
        return format_text(state->arena, "'%c' has nothing to repeat; '\\%c' is the character",
                           *state->at, *state->at);
    }
    if (*state->at == '{') {
        length += strspn(state->at + 1, "0123456789,");
        if (state->at[length++] != '}') {
            return "write a repeat as {2}, {2,} or {2,4}";
        }
    }
    state->can_repeat = false;
    copy(state, length);
    return NULL;
}

static const char *translate_piece(translator *state)
{
    char first = *state->at;

    if (strchr("*+?{", first)) {
        return translate_repeat(state);
    }
    if (starts_with(state->at, "(?")) {
        return "a pattern has no '(?', but for '(?i)' at its start";
    }
    state->can_repeat = !strchr("(|^$", first);
    if (first == '\\') {
        return translate_escape(state);
    }
    if (first == '[') {
        return translate_brackets(state);
    }
    copy(state, 1);
    return NULL;
}

const char *translate_pattern(spvb_arena *arena, const char *text, line_pattern *pattern)
{
    bool ignores_case = starts_with(text, "(?i)");
    translator state = {.arena = arena, .at = text + (ignores_case ? strlen("(?i)") : 0)};
    const char *problem = *state.at ? NULL : "the pattern is missing";

    while (*state.at && !problem) {
        problem = translate_piece(&state);
    }
    *pattern = (line_pattern){spvb_text_string(&state.expression), ignores_case};
    return problem;
}
