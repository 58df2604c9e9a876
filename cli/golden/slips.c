#include "cli/golden/slips.h"

#include <ctype.h>

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.h>

/* The header has only an inline definition. */
extern inline const char *SpvOpToString(SpvOp value); /* NOLINT(readability-redundant-*) */

static bool starts_an_opcode(const char *word, size_t length)
{
    for (uint32_t opcode = 0; opcode <= SpvOpCodeMask; opcode++) {
        if (strncmp(SpvOpToString((SpvOp)opcode), word, length) == 0) {
            return true;
        }
    }
    return false;
}

/* The letters and digits that a match must have from here on. */
static size_t literal_length(const char *text)
{
    size_t length = 0;

    while (isalnum((unsigned char)text[length])) {
        length++;
    }
    return length - (text[length] && strchr("?*{", text[length]));
}

static const char *find_unknown_opcode(spvb_arena *arena, const char *text)
{
    for (const char *word = strstr(text, "Op"); word; word = strstr(word + 1, "Op")) {
        bool is_opcode =
            (word == text || strchr(" ^(|", word[-1])) && isupper((unsigned char)word[2]);
        size_t length = literal_length(word);

        if (is_opcode && !starts_an_opcode(word, length)) {
            return format_text(arena, "no opcode's name starts with '%.*s'", (int)length, word);
        }
    }
    return NULL;
}

const char *find_slip(spvb_arena *arena, const line_pattern *pattern)
{
    static const char *const comment_marks[] = {" //", "\t//", " /* ", " ; ", " # "};
    const char *text = pattern->expression;

    if (strchr("\"'`", *text) && starts_with(text + 1, "Op") && isupper((unsigned char)text[3])) {
        return "quotes are part of a pattern, and no opcode has them";
    }
    if (strchr(text, '"')) {
        return NULL; /* A string may hold anything. */
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(comment_marks); i++) {
        if (strstr(text, comment_marks[i])) {
            return "a remark after a pattern is part of it; give it a line of its own";
        }
    }
    return pattern->ignores_case ? NULL : find_unknown_opcode(arena, text);
}
