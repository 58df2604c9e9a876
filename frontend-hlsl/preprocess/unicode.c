/* The characters outside ASCII that a source may have outside its comments and strings: letters and
 * blanks, written as UTF-8 or as universal character names (6.4.3). */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include <stdlib.h>
#include <string.h>

typedef struct code_range {
    uint16_t first;
    uint16_t last;
} code_range;

/* Those that DXC takes for blanks. */
static const code_range blanks[] = {
    {0x85, 0x85},     {0xa0, 0xa0},     {0x1680, 0x1680}, {0x180e, 0x180e}, {0x2000, 0x200a},
    {0x2028, 0x2029}, {0x202f, 0x202f}, {0x205f, 0x205f}, {0x3000, 0x3000},
};

/* The blocks of the scripts, which hold every letter that DXC takes. Those of punctuation and
 * symbols are left out, so that a pasted dash or quote is named in the error. */
static const code_range letters[] = {
    {0xc0, 0xd6},     {0xd8, 0xf6},     {0xf8, 0x167f},   {0x1e00, 0x1fff},
    {0x3041, 0x312f}, {0x3400, 0xd7a3}, {0xf900, 0xfdfb}, {0xfe70, 0xfefc},
    {0xff21, 0xff3a}, {0xff41, 0xff5a}, {0xff66, 0xffdc},
};

/* Steps over one character, however it is written. */
static uint32_t read_character(const char **text)
{
    const char *start = *text;
    size_t length = start[0] != '\\' ? 0 : start[1] == 'u' ? 4 : start[1] == 'U' ? 8 : 0;
    char digits[sizeof "12345678"] = "";

    for (size_t i = 0; i < length; i++) {
        if (!start[2 + i] || !strchr("0123456789abcdefABCDEF", start[2 + i])) {
            return spvb_hlsl_decode(text);
        }
        digits[i] = start[2 + i];
    }
    if (!length) {
        return spvb_hlsl_decode(text);
    }
    *text += 2 + length;
    return (uint32_t)strtoul(digits, NULL, 16);
}

/* Steps over the next character and gives its code if it is in one of the ranges. Otherwise 0. */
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

uint32_t spvb_hlsl_accept_unicode_blank(const char **text)
{
    return accept(text, blanks, SPVB_COUNT_OF(blanks));
}

bool spvb_hlsl_accept_unicode_letter(spvb_arena *arena, const char **text, spvb_text *word)
{
    uint32_t code = accept(text, letters, SPVB_COUNT_OF(letters));
    bool is_short = code < 0x800;
    const uint8_t bytes[] = {(uint8_t)(0xe0 | code >> 12),
                             (uint8_t)((is_short ? 0xc0 : 0x80) | (code >> 6 & 0x3f)),
                             (uint8_t)(0x80 | (code & 0x3f))};

    if (code) {
        spvb_text_append(arena, word, (const char *)bytes + is_short, sizeof bytes - is_short);
    }
    return code != 0;
}
