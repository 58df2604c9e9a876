/* Searches lines for a regular expression, since Windows' C library has no regcomp. It lacks
 * back-references.
 *
 * The pattern is interpreted as it stands. Each part of it maps the set of positions in the line at
 * which it may start to the set at which it may end, so nothing is ever tried twice. */
#include "platform/regex.h"

#include "support/ascii.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

enum {
    DEEPEST_NESTING = 100,
    MOST_REPEATS = 32767
};

/* A flag for each position in the line, its end included. */
typedef bool *positions;

typedef struct matcher {
    spvb_arena arena;
    const char *at;
    const char *line;
    size_t count; /* Of positions. */
    bool ignores_case;
    unsigned depth;
    const char *problem;
} matcher;

static const struct {
    const char *name;
    int (*has)(int);
} classes[] = {
    {"[:alnum:]", isalnum}, {"[:alpha:]", isalpha}, {"[:blank:]", isblank},
    {"[:cntrl:]", iscntrl}, {"[:digit:]", isdigit}, {"[:graph:]", isgraph},
    {"[:lower:]", islower}, {"[:print:]", isprint}, {"[:punct:]", ispunct},
    {"[:space:]", isspace}, {"[:upper:]", isupper}, {"[:xdigit:]", isxdigit},
};

static void match_alternatives(matcher *state, positions set);

static void fail(matcher *state, const char *problem)
{
    state->problem = state->problem ? state->problem : problem;
    state->at = "";
}

static bool accept(matcher *state, char character)
{
    bool is_there = *state->at == character;

    state->at += is_there;
    return is_there;
}

static positions copy_of(matcher *state, const bool *set)
{
    return spvb_arena_copy(&state->arena, set, state->count, sizeof *set);
}

/* Returns whether that added any. */
static bool unite(const matcher *state, positions set, const bool *more)
{
    bool has_grown = false;

    for (size_t i = 0; i < state->count; i++) {
        has_grown |= more[i] && !set[i];
        set[i] |= more[i];
    }
    return has_grown;
}

static void read_class(matcher *state, bool *members)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(classes); i++) {
        if (strncmp(state->at, classes[i].name, strlen(classes[i].name)) == 0) {
            for (int byte = 0; byte <= SCHAR_MAX; byte++) {
                members[byte] |= classes[i].has(byte) != 0;
            }
            state->at += strlen(classes[i].name);
            return;
        }
    }
    fail(state, "unknown class of characters");
}

static void read_range(matcher *state, bool *members)
{
    unsigned char first = (unsigned char)*state->at++;
    unsigned char last = first;

    if (state->at[0] == '-' && state->at[1] && state->at[1] != ']') {
        last = (unsigned char)state->at[1];
        state->at += 2;
    }
    for (int byte = first; byte <= last; byte++) {
        members[byte] = true;
    }
    if (last < first) {
        fail(state, "a range ends before it starts");
    }
}

/* Reads what follows a "[". */
static void read_brackets(matcher *state, bool *members)
{
    do {
        if (!*state->at) {
            fail(state, "a '[' is not closed");
            return;
        }
        bool is_class = state->at[0] == '[' && state->at[1] && strchr(":.=", state->at[1]);
        (is_class ? read_class : read_range)(state, members);
    } while (!accept(state, ']'));
}

static void match_character(matcher *state, positions set)
{
    bool members[UCHAR_MAX + 1] = {0};
    bool is_negated = accept(state, '.');

    if (!is_negated && accept(state, '[')) {
        is_negated = accept(state, '^');
        read_brackets(state, members);
    } else if (!is_negated && accept(state, '\\') && strchr("123456789", *state->at)) {
        fail(state, "back-references do not work on Windows");
    } else if (!is_negated) {
        members[(unsigned char)*state->at++] = true;
    }
    for (size_t i = state->count - 1; i > 0; i--) {
        unsigned char byte = (unsigned char)state->line[i - 1];
        bool has_two_cases = state->ignores_case && spvb_is_letter((char)byte);
        bool is_member = members[byte] || (has_two_cases && members[byte ^ ('a' - 'A')]);
        set[i] = set[i - 1] && is_member != is_negated;
    }
    set[0] = false;
}

static bool is_in_word(char character)
{
    return spvb_is_letter(character) || isdigit((unsigned char)character) || character == '_';
}

static void match_anchor(matcher *state, char anchor, positions set)
{
    for (size_t i = 0; i < state->count; i++) {
        bool is_boundary = (i && is_in_word(state->line[i - 1])) != is_in_word(state->line[i]);
        set[i] &= anchor == '^' ? i == 0 : anchor == '$' ? i + 1 == state->count : is_boundary;
    }
}

static void match_atom(matcher *state, positions set)
{
    if (accept(state, '(')) {
        state->depth++;
        match_alternatives(state, set);
        state->depth--;
        if (!accept(state, ')')) {
            fail(state, "a '(' is not closed");
        }
    } else if (*state->at == '^' || *state->at == '$') {
        match_anchor(state, *state->at++, set);
    } else if (strncmp(state->at, "\\b", 2) == 0) {
        state->at += 2;
        match_anchor(state, 'b', set);
    } else {
        match_character(state, set);
    }
}

typedef struct repeat {
    unsigned long fewest;
    unsigned long most;
} repeat;

static unsigned long read_count(matcher *state, unsigned long otherwise)
{
    char *end = NULL;
    unsigned long count = strtoul(state->at, &end, 10);

    if (end == state->at) {
        return otherwise;
    }
    state->at = end;
    if (count > MOST_REPEATS) {
        fail(state, "a repeat is too large");
    }
    return count;
}

static repeat read_repeat(matcher *state)
{
    repeat times = {1, 1};

    if (accept(state, '{')) {
        times.fewest = read_count(state, 0);
        times.most = accept(state, ',') ? read_count(state, ULONG_MAX) : times.fewest;
        if (!accept(state, '}') || times.most < times.fewest) {
            fail(state, "write a repeat as {2}, {2,} or {2,4}");
        }
    } else if (*state->at && strchr("*+?", *state->at)) {
        times = (repeat){*state->at == '+', *state->at == '?' ? 1 : ULONG_MAX};
        state->at++;
    }
    return times;
}

/* An atom and its repeat. After as many rounds as there are positions, one more changes nothing. */
static void match_piece(matcher *state, positions set)
{
    const char *atom = state->at;
    positions reached = copy_of(state, set);

    match_atom(state, reached);
    repeat times = read_repeat(state);
    const char *end = state->at;
    times.fewest = times.fewest < state->count ? times.fewest : (unsigned long)state->count;
    if (times.fewest) {
        memset(set, 0, state->count * sizeof *set);
    }
    for (unsigned long round = 1; round <= times.most && !state->problem; round++) {
        if ((round >= times.fewest && !unite(state, set, reached)) || round == times.most) {
            break;
        }
        state->at = atom;
        match_atom(state, reached);
    }
    state->at = end;
}

static void match_alternatives(matcher *state, positions set)
{
    const bool *starts = copy_of(state, set);

    if (state->depth > DEEPEST_NESTING) {
        fail(state, "the groups nest too deeply");
    }
    memset(set, 0, state->count * sizeof *set);
    do {
        positions ends = copy_of(state, starts);
        while (*state->at && *state->at != '|' && !(*state->at == ')' && state->depth)) {
            match_piece(state, ends);
        }
        unite(state, set, ends);
    } while (accept(state, '|'));
}

static bool is_found(matcher *state, const char *pattern, const char *line)
{
    state->at = pattern;
    state->line = line;
    state->count = strlen(line) + 1;
    positions set = memset(SPVB_NEW(&state->arena, bool, state->count), true, state->count);
    match_alternatives(state, set);
    bool has_end = memchr(set, true, state->count) != NULL;
    spvb_arena_release(&state->arena);
    return has_end;
}

const char *spvb_regex_search(spvb_arena *arena, const char *pattern, bool ignores_case,
                              const spvb_string_array *lines, spvb_string_array *matches)
{
    matcher state = {.arena = spvb_arena_like(arena), .ignores_case = ignores_case};

    is_found(&state, pattern, ""); /* Finds what is wrong with it even if there are no lines. */
    for (uint32_t i = 0; i < lines->count && !state.problem; i++) {
        if (is_found(&state, pattern, lines->items[i])) {
            SPVB_PUSH(arena, matches, lines->items[i]);
        }
    }
    return state.problem;
}
