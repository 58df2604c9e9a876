/* Interns names: each distinct identifier is one hlsl_name, so later stages compare pointers.
 * The spellings of keywords and punctuators, and the precedences of operators, are here too.
 *
 * The table is a chained hash table, linked through the names themselves. Using spvb_map
 * costs 2% more instructions on the benchmark's 250-line shader, and 3% on its 30-line one. */
#include "frontend-hlsl/preprocess/preprocessor.h"

#include <string.h>

enum {
    FIRST_BUCKET_COUNT = 128,
};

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

static void link_name(hlsl_names *names, hlsl_name *name)
{
    hlsl_name **bucket = &names->buckets[name->hash & names->mask];

    name->next = *bucket;
    *bucket = name;
}

static void grow_names(hlsl_unit *unit)
{
    hlsl_names old = unit->names;
    size_t size = (size_t)old.mask + 1;

    unit->names.buckets = SPVB_NEW(&unit->arena, hlsl_name *, 4 * size);
    unit->names.mask = (uint32_t)(4 * size - 1);
    for (size_t i = 0; i < size; i++) {
        for (hlsl_name *name; (name = old.buckets[i]);) {
            old.buckets[i] = name->next;
            link_name(&unit->names, name);
        }
    }
    spvb_arena_discard(&unit->arena, old.buckets, size * sizeof(hlsl_name *));
}

hlsl_name *spvb_hlsl_add_name(hlsl_unit *unit, const char *text, size_t length, uint32_t hash)
{
    /* The text follows the struct. The memory is zeroed, so the text ends in NUL. */
    hlsl_name *name = spvb_arena_object(&unit->arena, sizeof *name + length + 1);

    name->text = memcpy(name + 1, text, length);
    name->length = (uint32_t)length;
    name->hash = hash;
    link_name(&unit->names, name);
    if (++unit->names.count > unit->names.mask) {
        grow_names(unit);
    }
    return name;
}

void spvb_hlsl_start_names(hlsl_unit *unit)
{
    unit->names = (hlsl_names){SPVB_NEW(&unit->arena, hlsl_name *, FIRST_BUCKET_COUNT),
                               FIRST_BUCKET_COUNT - 1, 0};
    for (int kind = TOKEN_BREAK; kind < TOKEN_KIND_COUNT; kind++) {
        spvb_hlsl_name(unit, spellings[kind].text)->keyword = (uint16_t)kind;
    }
}

hlsl_name *spvb_hlsl_intern(hlsl_unit *unit, const char *text, size_t length)
{
    uint64_t hash = 0;

    for (size_t i = 0; i < length; i++) {
        hash = spvb_hlsl_hash_character(hash, (unsigned char)text[i]);
    }
    return spvb_hlsl_intern_hashed(unit, text, length, hash);
}

hlsl_name *spvb_hlsl_name(hlsl_unit *unit, const char *text)
{
    return spvb_hlsl_intern(unit, text, strlen(text));
}
