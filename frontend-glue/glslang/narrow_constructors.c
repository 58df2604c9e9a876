/* See narrow_constructors.h. */
#include "frontend-glue/glslang/narrow_constructors.h"

#include "support/map.h"

#include <string.h>

typedef struct family {
    SpvOp opcode;
    uint32_t bits;
    bool is_signed;
    const char *scalar;
    const char *vector;
    const char *wide_scalar;
    const char *wide_vector;
    /* How the names of the extensions that give it arithmetic end. */
    const char *arithmetic;
    const char *vendor_arithmetic;
} family;

static const family families[] = {
    {SpvOpTypeFloat, 16, false, "float16_t", "f16vec", "float", "vec", "types_float16",
     "shader_half_float"},
    {SpvOpTypeInt, 16, true, "int16_t", "i16vec", "int", "ivec", "types_int16", "shader_int16"},
    {SpvOpTypeInt, 16, false, "uint16_t", "u16vec", "uint", "uvec", "types_int16", "shader_int16"},
    {SpvOpTypeInt, 8, true, "int8_t", "i8vec", "int", "ivec", "types_int8", "types_int8"},
    {SpvOpTypeInt, 8, false, "uint8_t", "u8vec", "uint", "uvec", "types_int8", "types_int8"},
};

/* What is known of an id. A narrow type has 1 + its family in the low bits, and its lanes above. */
enum {
    FAMILY_MASK = 7,
    LANES_SHIFT = 3,
    IS_CONSTANT = 1 << 8,
};

typedef struct survey {
    spvb_arena *arena;
    spvb_map ids;
    bool has_storage_extension;
    bool has_arithmetic[SPVB_COUNT_OF(families)];
    bool is_suspect[SPVB_COUNT_OF(families)][5]; /* By lanes, with 0 for the scalar. */
} survey;

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static void note_extension(survey *found, const char *name)
{
    bool is_for_all = ends_with(name, "arithmetic_types") || ends_with(name, "NV_gpu_shader5");

    found->has_storage_extension |= ends_with(name, "bit_storage");
    for (size_t i = 0; i < SPVB_COUNT_OF(families); i++) {
        found->has_arithmetic[i] |= is_for_all || ends_with(name, families[i].arithmetic) ||
                                    ends_with(name, families[i].vendor_arithmetic);
    }
}

static void note_scalar(survey *found, const uint32_t *type)
{
    bool is_float = spvb_binary_opcode(type) == SpvOpTypeFloat;

    for (uint32_t i = 0; i < SPVB_COUNT_OF(families); i++) {
        /* A float with an encoding is another type. */
        if (families[i].opcode == spvb_binary_opcode(type) && families[i].bits == type[2] &&
            (is_float ? spvb_binary_size(type) == 3 : families[i].is_signed == (type[3] != 0))) {
            spvb_map_set(found->arena, &found->ids, type[1], 1 + i);
        }
    }
}

static void note_conversion(survey *found, const uint32_t *conversion)
{
    uint32_t type = spvb_map_get(&found->ids, conversion[1]);

    if (type && spvb_map_get(&found->ids, conversion[3]) == IS_CONSTANT) {
        found->is_suspect[(type & FAMILY_MASK) - 1][type >> LANES_SHIFT] = true;
        spvb_map_set(found->arena, &found->ids, conversion[2], IS_CONSTANT);
    }
}

static void look_at(survey *found, const uint32_t *each)
{
    switch (spvb_binary_opcode(each)) {
    case SpvOpSourceExtension:
        note_extension(found, spvb_binary_string(found->arena, each, 1));
        break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        note_scalar(found, each);
        break;
    case SpvOpTypeVector:
        if (spvb_map_get(&found->ids, each[2]) && each[3] <= 4) {
            spvb_map_set(found->arena, &found->ids, each[1],
                         spvb_map_get(&found->ids, each[2]) | each[3] << LANES_SHIFT);
        }
        break;
    case SpvOpConstant:
    case SpvOpConstantComposite:
        spvb_map_set(found->arena, &found->ids, each[2], IS_CONSTANT);
        break;
    case SpvOpUConvert:
    case SpvOpSConvert:
    case SpvOpFConvert:
        note_conversion(found, each);
        break;
    default:
        break;
    }
}

static void define(spvb_arena *arena, spvb_text *preamble, const family *type, uint32_t lanes)
{
    const char count[] = {(char)(lanes ? '0' + lanes : 0), '\0'};
    const char *name = lanes ? type->vector : type->scalar;

    spvb_text_print(arena, preamble, "#define %s%s(x) %s%s(%s%s(x))\n", name, count, name, count,
                    lanes ? type->wide_vector : type->wide_scalar, count);
}

bool spvb_glslang_constructor_macros(spvb_arena *arena, spvb_words words, spvb_text *preamble)
{
    survey found = {.arena = arena};
    uint32_t length = preamble->count;

    SPVB_EACH_IN_BINARY (words, each) {
        if (spvb_binary_opcode(each) == SpvOpTypeVoid && !found.has_storage_extension) {
            return false;
        }
        look_at(&found, each);
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(families); i++) {
        for (uint32_t lanes = 0; lanes <= 4; lanes++) {
            if (found.is_suspect[i][lanes] && !found.has_arithmetic[i]) {
                define(arena, preamble, &families[i], lanes);
            }
        }
    }
    return preamble->count > length;
}
