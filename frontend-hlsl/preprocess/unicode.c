/* Recognizes the characters outside ASCII that may stand outside comments and strings: letters
 * and spaces, written in UTF-8 or as universal character names such as \u00e9 (6.4.3). */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include <stdlib.h>
#include <string.h>

typedef struct code_range {
    uint16_t first;
    uint16_t last;
} code_range;

/* The code points that DXC treats as whitespace. */
static const code_range spaces[] = {
    {0x85, 0x85},     {0xa0, 0xa0},     {0x1680, 0x1680}, {0x180e, 0x180e}, {0x2000, 0x200a},
    {0x2028, 0x2029}, {0x202f, 0x202f}, {0x205f, 0x205f}, {0x3000, 0x3000},
};

/* The Unicode blocks of the scripts, which cover every letter that DXC allows in a name. Blocks
 * of punctuation and symbols are left out, so that a typographic dash or quote gets an error of
 * its own and does not become part of a name. */
static const code_range letters[] = {
    {0xc0, 0xd6},     {0xd8, 0xf6},     {0xf8, 0x167f},   {0x1e00, 0x1fff},
    {0x3041, 0x312f}, {0x3400, 0xd7a3}, {0xf900, 0xfdfb}, {0xfe70, 0xfefc},
    {0xff21, 0xff3a}, {0xff41, 0xff5a}, {0xff66, 0xffdc},
};

/* Advances past one character, in UTF-8 or as \uXXXX or \UXXXXXXXX, and returns its code point. */
static uint32_t read_character(const char **text)
{
    const char *start = *text;
    size_t length = start[0] != '\\' ? 0 : start[1] == 'u' ? 4 : start[1] == 'U' ? 8 : 0;
    char digits[sizeof "12345678"] = "";

    if (!length || strspn(start + 2, "0123456789abcdefABCDEF") < length) {
        return spvb_decode_utf8(text);
    }
    memcpy(digits, start + 2, length);
    *text += 2 + length;
    return (uint32_t)strtoul(digits, NULL, 16);
}

/* If the next character is in one of the ranges, advances past it and returns it. Otherwise 0. */
static uint32_t accept(const char **text, const code_range *ranges, size_t count)
{
    const char *end = *text;
    uint32_t code = read_character(&end);

    for (size_t i = 0; i < count; i++) {
        if (code >= ranges[i].first && code <= ranges[i].last) {
            *text = end;
            return code;
        }
    }
    return 0;
}

uint32_t spvb_hlsl_accept_unicode_space(const char **text)
{
    return accept(text, spaces, SPVB_COUNT_OF(spaces));
}

bool spvb_hlsl_accept_unicode_letter(spvb_arena *arena, const char **text, spvb_text *word)
{
    uint32_t code = accept(text, letters, SPVB_COUNT_OF(letters));

    if (code) {
        spvb_append_utf8(arena, word, code);
    }
    return code != 0;
}
