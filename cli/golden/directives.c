/* Parses the directives of one input, and refuses those that are malformed or have no effect. */
#include "cli/golden/directives.h"

#include "cli/options/response.h"
#include "support/limits.h"

#include <ctype.h>
#include <stdlib.h>

/* A set's name becomes part of a file name, which must be valid on any system. */
#define SET_NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."

const char *const directive_keys[KEY_NONE] = {
    [KEY_ARGS] = "args",     [KEY_REQUIRE] = "require", [KEY_FORBID] = "forbid",
    [KEY_COUNT] = "count",   [KEY_AT_MOST] = "at-most", [KEY_REJECT] = "reject",
    [KEY_GOLDEN] = "golden", [KEY_INPUT] = "input",     [KEY_EXPECT] = "expect",
};

const directives no_directives = {0};

bool applies_to(const directive *given, const char *set)
{
    return !given->sets.count || has_string(&given->sets, set);
}

bool has_directive(const directives *found, directive_key key, const char *set)
{
    for (uint32_t i = 0; i < found->all.count; i++) {
        if (found->all.items[i].key == key && applies_to(&found->all.items[i], set)) {
            return true;
        }
    }
    return false;
}

bool has_golden_mode(const directives *found, const char *set, const char *mode)
{
    for (uint32_t i = 0; i < found->all.count; i++) {
        const directive *given = &found->all.items[i];
        if (given->key == KEY_GOLDEN && applies_to(given, set) && strcmp(given->value, mode) == 0) {
            return true;
        }
    }
    return false;
}

static const char *read_counted_pattern(spvb_arena *arena, directive *given)
{
    size_t digits = strspn(given->value, "0123456789");
    const char *rest = skip_blanks(given->value + digits);

    if (!digits || digits > 9 || rest == given->value + digits) {
        return format_text(arena, "write a number and a pattern, as in '%s: 2 OpLoad'",
                           directive_keys[given->key]);
    }
    given->most = (uint32_t)strtoul(given->value, NULL, 10);
    given->fewest = given->key == KEY_COUNT ? given->most : 0;
    return translate_pattern(arena, rest, &given->pattern);
}

static const char *read_value(spvb_arena *arena, directive *given)
{
    switch (given->key) {
    case KEY_ARGS:
        return split_response_text(arena, given->value, strlen(given->value), QUOTING_POSIX,
                                   &given->words)
            .message;
    case KEY_COUNT:
    case KEY_AT_MOST:
        return read_counted_pattern(arena, given);
    case KEY_GOLDEN:
        if (strcmp(given->value, "skip") == 0) {
            return given->sets.count ? "'skip' is for a whole file, not for an option set" : NULL;
        }
        return strcmp(given->value, "none") == 0 || strcmp(given->value, "interface") == 0
                   ? NULL
                   : "'golden:' takes 'none', 'interface' or 'skip'";
    case KEY_INPUT:
    case KEY_EXPECT:
        return NULL;
    default:
        given->fewest = given->key != KEY_FORBID;
        given->most = given->key == KEY_FORBID ? 0 : UINT32_MAX;
        return translate_pattern(arena,
                                 given->key == KEY_REJECT && !*given->value ? "^" : given->value,
                                 &given->pattern);
    }
}

/* Reads "(NAME, NAME)". Returns what follows, or NULL if the text is something else. */
static const char *read_set_names(spvb_arena *arena, const char *text, spvb_string_array *sets)
{
    do {
        text = skip_blanks(text + 1);
        size_t length = strspn(text, SET_NAME_CHARACTERS);
        if (!length) {
            return NULL;
        }
        spvb_append_string(arena, sets, spvb_arena_copy_string(arena, text, length));
        text = skip_blanks(text + length);
    } while (*text == ',');
    return *text == ')' ? text + 1 : NULL;
}

/* Whether a comment has the form of a directive, whatever its value is. */
static bool split_directive(spvb_arena *arena, const char *comment, directive *given)
{
    size_t length = strcspn(comment, "(:\n");
    const char *rest = comment + length;

    for (given->key = 0; given->key < KEY_NONE; given->key++) {
        const char *key = directive_keys[given->key];
        if (strlen(key) == length && starts_with(comment, key)) {
            break;
        }
    }
    if (given->key != KEY_NONE && *rest == '(') {
        rest = read_set_names(arena, rest, &given->sets);
    }
    if (given->key == KEY_NONE || !rest || *rest != ':') {
        return false;
    }
    rest = skip_blanks(rest + 1);
    given->value = spvb_arena_copy_string(arena, rest, trimmed_length(rest, strcspn(rest, "\n")));
    return true;
}

static bool is_opcode(const char *text)
{
    return starts_with(text, "Op") && isupper((unsigned char)text[2]);
}

static bool names_an_opcode(const char *text)
{
    while (*text && *text != '\n' && !is_opcode(text)) {
        text++;
    }
    return is_opcode(text);
}

static bool starts_number(const char *text)
{
    text += strspn(text, "+-.");
    return isdigit((unsigned char)*text) || starts_with(text, "inff") || starts_with(text, "nanf");
}

/* Tells "1 2 3" from prose, such as "a colour" or "3 lights". */
static bool is_list_of_words(const char *value)
{
    const char *second = skip_blanks(value + strcspn(value, "\n" BLANKS));

    return starts_number(value) && (starts_number(second) || !isalpha((unsigned char)*second));
}

/* Whether a value starts with a flag, for `args`, or with an opcode, for a check of the module. */
static bool is_typical_value(directive_key key, const char *value)
{
    if (key == KEY_ARGS) {
        return *value == '-' && isalpha((unsigned char)value[1 + (value[1] == '-')]);
    }
    return key != KEY_REJECT && key != KEY_GOLDEN &&
           is_opcode(value + strspn(value, "0123456789 "));
}

/* The text of the first comment on a line, of any style. Gives "" if there is none, or if the line
 * is the preprocessor's or continues a block comment. */
static const char *find_comment(const char *line, const char *marker)
{
    if (*line == '#' || *line == '*') {
        return "";
    }
    for (; *line && *line != '\n'; line++) {
        if (starts_with(line, marker) || starts_with(line, "/*")) {
            return skip_blanks(line + strspn(line, "/*;"));
        }
    }
    return "";
}

/* For a line that is no directive: whether it was meant as one with this key. Its comment must
 * start with the key, in any case or with an "s" added, and go on as a directive would. */
static bool is_malformed(const char *comment, directive_key key, bool is_opening)
{
    size_t length = strcspn(comment, ":([\n" BLANKS);
    const char *rest = skip_blanks(comment + length);
    bool is_plural = length == strlen(directive_keys[key]) + 1 && comment[length - 1] == 's';

    if (!spvb_equals_ignoring_case(directive_keys[key], comment, length - is_plural)) {
        return false;
    }
    if (*rest == '(' || *rest == '[') {
        rest += strcspn(rest, ")]:\n");
        rest = skip_blanks(rest + (*rest == ')' || *rest == ']'));
    }
    if (key == KEY_INPUT || key == KEY_EXPECT) {
        return key == KEY_EXPECT && is_opening && *rest == ':' &&
               is_list_of_words(skip_blanks(rest + 1));
    }
    bool is_bare_reject = key == KEY_REJECT && (!*rest || *rest == '\n');
    return (is_opening && islower((unsigned char)*comment) && (*rest == ':' || is_bare_reject)) ||
           is_typical_value(key, skip_blanks(rest + (*rest == ':')));
}

static const char *refuse_malformed(spvb_arena *arena, const char *line, const char *marker,
                                    bool is_opening)
{
    const char *comment = find_comment(line, marker);

    for (directive_key key = 0; *comment && key < KEY_NONE; key++) {
        if (is_malformed(comment, key, is_opening)) {
            return format_text(arena,
                               "this is almost a directive; write '%s %s: ...' or '%s %s(SET): "
                               "...' on a line of its own, or else reword it",
                               marker, directive_keys[key], marker, directive_keys[key]);
        }
    }
    return NULL;
}

/* After the first line of code, "count: the number of lights" describes a parameter. */
static bool is_prose(const directive *given, bool is_opening)
{
    if (given->key == KEY_INPUT || given->key == KEY_EXPECT) {
        return !is_list_of_words(given->value);
    }
    if (is_opening) {
        return false;
    }
    if (given->key == KEY_ARGS) {
        return isalpha((unsigned char)*given->value) && !strstr(given->value, " -");
    }
    return (given->key == KEY_COUNT || given->key == KEY_AT_MOST) &&
           !isdigit((unsigned char)*given->value) && !names_an_opcode(given->value);
}

static const char *add_directive(spvb_arena *arena, directive *given, directives *found)
{
    const char *problem = read_value(arena, given);

    if (problem) {
        return problem;
    }
    for (uint32_t i = 0; given->key == KEY_ARGS && i < given->sets.count; i++) {
        if (!has_string(&found->sets, given->sets.items[i])) {
            spvb_append_string(arena, &found->sets, given->sets.items[i]);
        }
        if (found->sets.count > SPVB_LIMIT_GOLDEN_SETS) {
            return format_text(arena, "past the limit of %d option sets", SPVB_LIMIT_GOLDEN_SETS);
        }
    }
    found->is_skipped |= given->key == KEY_GOLDEN && strcmp(given->value, "skip") == 0;
    SPVB_PUSH(arena, &found->all, *given);
    return NULL;
}

static void note_problem(directives *found, unsigned line, const char *problem)
{
    if (problem && !found->problem) {
        found->problem = problem;
        found->problem_line = line;
    }
}

/* The opening of a file is all that comes before its first line of code. */
static void read_lines(spvb_arena *arena, const char *text, const char *marker, directives *found)
{
    bool is_opening = true;

    for (unsigned number = 1; *text; text = next_line(text), number++) {
        const char *line = skip_blanks(text);
        bool is_comment = starts_with(line, marker);
        directive given = {.line = number};

        is_opening &= is_comment || *line == '\n' || starts_with(line, "#version");
        if (!is_comment || !split_directive(arena, skip_blanks(line + strlen(marker)), &given)) {
            if (!found->problem) {
                note_problem(found, number, refuse_malformed(arena, line, marker, is_opening));
            }
        } else if (!is_prose(&given, is_opening)) {
            note_problem(found, number, add_directive(arena, &given, found));
        }
    }
}

/* A directive that could never be checked is a mistake. */
static const char *check_reachable(spvb_arena *arena, const directive *given,
                                   const spvb_string_array *sets, const spvb_string_array *compiled)
{
    bool is_about_module =
        given->key == KEY_EXPECT || (given->pattern.expression && given->key != KEY_REJECT);

    if (is_about_module && !compiled->count) {
        return "there is no module to check, since 'reject:' expects an error";
    }
    for (uint32_t i = 0; i < given->sets.count; i++) {
        const char *set = given->sets.items[i];
        if (!has_string(sets, set)) {
            return format_text(arena, "there is no 'args(%s):' to make this option set", set);
        }
        if (is_about_module && !has_string(compiled, set)) {
            return format_text(arena, "there is no module to check, since '%s' is rejected", set);
        }
    }
    return NULL;
}

void read_directives(spvb_arena *arena, const char *text, bool is_assembly, directives *found)
{
    spvb_string_array compiled = {0};

    *found = (directives){0};
    read_lines(arena, text, is_assembly ? ";" : "//", found);
    if (!found->sets.count) {
        spvb_append_string(arena, &found->sets, "");
    }
    for (uint32_t i = 0; i < found->sets.count && !found->problem; i++) {
        if (!has_directive(found, KEY_REJECT, found->sets.items[i])) {
            spvb_append_string(arena, &compiled, found->sets.items[i]);
        }
    }
    for (uint32_t i = 0; i < found->all.count && !found->problem; i++) {
        const directive *given = &found->all.items[i];
        note_problem(found, given->line, check_reachable(arena, given, &found->sets, &compiled));
    }
}
