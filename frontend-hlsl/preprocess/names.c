/* Names, keywords and operators. A keyword is recognized when it is first seen, so a compilation
 * starts with no set-up. */
#include "frontend-hlsl/preprocess/preprocess.h"

#include <stdlib.h>
#include <string.h>

#define SPELLING(kind, text) [TOKEN_##kind] = {text},
static const struct spelling {
    char text[12];
} spellings[TOKEN_KIND_COUNT] = {HLSL_PUNCTUATORS(SPELLING) HLSL_KEYWORDS(SPELLING)};

const uint8_t spvb_hlsl_precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_OR] = 1,          [TOKEN_AND] = 2,           [TOKEN_BAR] = 3,
    [TOKEN_CARET] = 4,       [TOKEN_AMPERSAND] = 5,     [TOKEN_EQUAL] = 6,
    [TOKEN_NOT_EQUAL] = 6,   [TOKEN_LESS] = 7,          [TOKEN_LESS_EQUAL] = 7,
    [TOKEN_GREATER] = 7,     [TOKEN_GREATER_EQUAL] = 7, [TOKEN_SHIFT_LEFT] = 8,
    [TOKEN_SHIFT_RIGHT] = 8, [TOKEN_PLUS] = 9,          [TOKEN_MINUS] = 9,
    [TOKEN_STAR] = 10,       [TOKEN_SLASH] = 10,        [TOKEN_PERCENT] = 10,
};

const char *spvb_hlsl_spelling(hlsl_token_kind kind)
{
    return spellings[kind].text;
}

static int compare_spelling(const void *text, const void *spelling)
{
    const char *keyword = ((const struct spelling *)spelling)->text;
    int difference = *(const char *)text - *keyword;

    return difference ? difference : strcmp(text, keyword);
}

static uint16_t find_keyword(const char *text, size_t length)
{
    if (length < 2 || length >= sizeof spellings->text || text[0] < 'b') {
        return 0;
    }
    const struct spelling *found =
        bsearch(text, &spellings[TOKEN_BREAK], TOKEN_KIND_COUNT - TOKEN_BREAK, sizeof *spellings,
                compare_spelling);

    return found ? (uint16_t)(found - spellings) : 0;
}

static hlsl_name *add_name(hlsl_unit *unit, const char *text, size_t length, uint64_t key)
{
    hlsl_name *name = HLSL_NEW(unit, hlsl_name);

    name->text = spvb_arena_copy_string(&unit->arena, text, length);
    name->length = (uint32_t)length;
    name->keyword = find_keyword(name->text, length);
    spvb_map_set_pointer(&unit->arena, &unit->names, key, name);
    return name;
}

hlsl_name *spvb_hlsl_intern_hashed(hlsl_unit *unit, const char *text, size_t length, uint64_t hash)
{
    uint64_t key = hash >> 1;

    for (hlsl_name *name; (name = spvb_map_get_pointer(&unit->names, key)); key++) {
        if (name->length == length && memcmp(name->text, text, length) == 0) {
            return name;
        }
    }
    return add_name(unit, text, length, key);
}

hlsl_name *spvb_hlsl_intern(hlsl_unit *unit, const char *text, size_t length)
{
    uint64_t hash = 0;

    for (size_t i = 0; i < length; i++) {
        hash = spvb_hlsl_hash_character(hash, text[i]);
    }
    return spvb_hlsl_intern_hashed(unit, text, length, hash);
}

hlsl_name *spvb_hlsl_name(hlsl_unit *unit, const char *text)
{
    return spvb_hlsl_intern(unit, text, strlen(text));
}

const char *spvb_hlsl_format(hlsl_unit *unit, const char *format, ...)
{
    spvb_text text = {0};
    va_list arguments;

    va_start(arguments, format);
    spvb_text_print_list(&unit->arena, &text, format, arguments);
    va_end(arguments);
    return spvb_text_string(&text);
}
