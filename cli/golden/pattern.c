#include "cli/golden/pattern.h"

#include "support/limits.h"

#include <ctype.h>
#include <stdlib.h>

/* The whole pattern is the first group. */
typedef struct pattern_group {
    uint32_t size_before;
    uint32_t needed;       /* The pieces of its latest alternative that take a character. */
    bool has_empty_choice; /* An earlier alternative may match nothing. */
} pattern_group;

typedef struct translator {
    spvb_arena *arena;
    const char *at;
    spvb_text expression;
    /* regcomp writes every repeat out. These are the sizes that it would reach: of all so far, and
     * of what a repeat here would apply to. */
    uint32_t size;
    uint32_t last_size;
    /* Its time doubles with each anchor or group that may match nothing. */
    uint32_t empty_count;
    bool is_last_empty;
    SPVB_ARRAY(pattern_group) groups;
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

static const char *translate_repeat(translator *state)
{
    size_t length = 1;
    unsigned long copies = *state->at == '+';
    bool is_optional = *state->at != '+';

    if (!state->last_size) {
        return format_text(state->arena, "'%c' has nothing to repeat; '\\%c' is the character",
                           *state->at, *state->at);
    }
    if (state->is_last_empty && *state->at != '?') {
        return format_text(state->arena, "'%c' repeats what may match nothing", *state->at);
    }
    if (*state->at == '{') {
        length += strspn(state->at + 1, "0123456789,");
        if (state->at[length++] != '}') {
            return "write a repeat as {2}, {2,} or {2,4}";
        }
        const char *comma = memchr(state->at, ',', length);
        copies = strtoul((comma && comma[1] != '}' ? comma : state->at) + 1, NULL, 10);
        is_optional = strtoul(state->at + 1, NULL, 10) == 0;
    }
    SPVB_LAST(&state->groups).needed -= is_optional && !state->is_last_empty;
    copies = copies < SPVB_LIMIT_GOLDEN_PATTERN ? copies : SPVB_LIMIT_GOLDEN_PATTERN;
    state->size += state->last_size * (uint32_t)copies;
    state->last_size = 0;
    copy(state, length);
    return NULL;
}

static void count_piece(translator *state, bool may_be_empty)
{
    state->is_last_empty = may_be_empty;
    state->empty_count += may_be_empty;
    SPVB_LAST(&state->groups).needed += !may_be_empty;
}

static void measure_piece(translator *state)
{
    char first = *state->at;
    pattern_group *group = &SPVB_LAST(&state->groups);

    state->size++;
    state->last_size = !strchr("(|^$", first);
    if (first == '(') {
        SPVB_PUSH(state->arena, &state->groups, (pattern_group){.size_before = state->size});
    } else if (first == '|') {
        group->has_empty_choice |= !group->needed;
        group->needed = 0;
    } else if (first == ')' && state->groups.count > 1) {
        pattern_group closed = SPVB_POP(&state->groups);
        state->last_size = state->size - closed.size_before;
        count_piece(state, closed.has_empty_choice || !closed.needed);
    } else {
        count_piece(state, strchr("^$", first) || starts_with(state->at, "\\b"));
    }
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
    measure_piece(state);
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
    bool is_too_large = strlen(text) > SPVB_LIMIT_GOLDEN_PATTERN;

    SPVB_PUSH(arena, &state.groups, (pattern_group){0});
    while (*state.at && !problem && !is_too_large) {
        problem = translate_piece(&state);
        is_too_large = state.size > SPVB_LIMIT_GOLDEN_PATTERN;
    }
    *pattern = (line_pattern){spvb_text_string(&state.expression), ignores_case};
    if (is_too_large) {
        return format_text(arena,
                           "with its repeats, the pattern is past the limit of %d characters",
                           SPVB_LIMIT_GOLDEN_PATTERN);
    }
    if (state.empty_count > SPVB_LIMIT_GOLDEN_ANCHORS) {
        return format_text(arena,
                           "the pattern is past the limit of %d anchors and groups that may match "
                           "nothing",
                           SPVB_LIMIT_GOLDEN_ANCHORS);
    }
    return problem;
}
