#include "cli/golden/lookalikes.h"

#include "cli/golden/directives.h"

#include <ctype.h>

/* Other tools' words for our keys, and likely guesses. */
static const struct {
    const char *word;
    directive_key key;
} synonyms[] = {
    {"arguments", KEY_ARGS},   {"flags", KEY_ARGS},          {"options", KEY_ARGS},
    {"match", KEY_REQUIRE},    {"must-match", KEY_REQUIRE},  {"must-not", KEY_FORBID},
    {"forbidden", KEY_FORBID}, {"expect-error", KEY_REJECT}, {"rejected", KEY_REJECT},
};

static bool is_opcode(const char *text)
{
    return starts_with(text, "Op") && isupper((unsigned char)text[2]);
}

bool names_an_opcode(const char *text)
{
    while (*text && *text != '\n' && !is_opcode(text)) {
        text++;
    }
    return is_opcode(text);
}

static bool is_flag(const char *text)
{
    return *text == '-' && isalpha((unsigned char)text[1 + (text[1] == '-')]);
}

static bool same_letter(char first, char second)
{
    return tolower((unsigned char)first) == tolower((unsigned char)second);
}

/* Whether a word is the key but for case and one slip: a letter added, lost, wrong or swapped. */
static bool is_near(const char *word, size_t length, const char *key)
{
    size_t size = strlen(key);

    for (; length && size && same_letter(*word, *key); length--, size--) {
        word++;
        key++;
    }
    while (length && size && same_letter(word[length - 1], key[size - 1])) {
        length--;
        size--;
    }
    return (length <= 1 && size <= 1) ||
           (length == 2 && size == 2 && same_letter(word[0], key[1]) &&
            same_letter(word[1], key[0]));
}

static directive_key guess_key(const char *word, size_t length)
{
    for (directive_key key = 0; key < KEY_NONE; key++) {
        if (is_near(word, length, directive_keys[key])) {
            return key;
        }
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(synonyms); i++) {
        if (spvb_equals_ignoring_case(synonyms[i].word, word, length)) {
            return synonyms[i].key;
        }
    }
    return KEY_NONE;
}

/* The first word of any comment on the line, or NULL. A comment in a comment is turned off. */
static const char *find_first_word(const char *line, const char *marker)
{
    const char *at = line;

    while (*line != '*' && *line != '#' && !starts_with(at, marker) && !starts_with(at, "/*")) {
        if (!*at || *at == '\n') {
            return NULL;
        }
        at++;
    }
    at = skip_blanks(at + strspn(at, "/*;#!"));
    /* Text from a web page brings blanks that are not ASCII. */
    while ((unsigned char)*at > 127) {
        at = skip_blanks(at + 1);
    }
    return isalpha((unsigned char)*at) ? at : NULL;
}

static bool suits(directive_key key, const char *value, bool has_colon)
{
    switch (key) {
    case KEY_ARGS:
        return is_flag(value);
    case KEY_GOLDEN:
        return starts_with(value, "none") || starts_with(value, "skip");
    case KEY_REJECT:
        return false;
    default:
        return has_colon ? names_an_opcode(value) : is_opcode(value + strspn(value, "0123456789 "));
    }
}

const char *find_lookalike(spvb_arena *arena, const char *line, const char *marker, bool is_opening)
{
    const char *word = find_first_word(line, marker);
    size_t length = word ? strcspn(word, ":([=\n" BLANKS) : 0;
    directive_key key = word ? guess_key(word, length) : KEY_NONE;

    if (key == KEY_NONE) {
        return NULL;
    }
    const char *rest = skip_blanks(word + length);
    if (*rest == '(' || *rest == '[') {
        rest += strcspn(rest, ")]:\n");
        rest = skip_blanks(rest + (*rest == ')' || *rest == ']'));
    }
    bool has_colon = *rest == ':';
    bool is_alone = key == KEY_REJECT && (!*rest || *rest == '\n');
    bool has_the_form = is_opening && islower((unsigned char)*word) && (has_colon || is_alone);

    if (!has_the_form && !suits(key, skip_blanks(rest + (has_colon || *rest == '=')), has_colon)) {
        return NULL;
    }
    return format_text(arena,
                       "this is almost a directive; write '%s %s: ...' or '%s %s(SET): ...' on a "
                       "line of its own, or else reword it",
                       marker, directive_keys[key], marker, directive_keys[key]);
}
