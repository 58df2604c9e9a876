/* The public calls that make constants: from C's numbers, null, undefined, and specialization
 * constants. And those that read a constant back. */
#include "builder/core/annotations.h"
#include "builder/types/types.h"
#include "builder/values/values.h"

#include <spvb/values.h>

static spvb_id fail_constant_type(spvb_module *module, spvb_id type, const char *wanted)
{
    return spvb_check_type(module, "type", type) ? spvb_fail_type(module, "type", type, wanted)
                                                 : SPVB_NO_ID;
}

static spvb_id from_integer(spvb_module *module, spvb_id type, spvb_scalar_kind kind, uint64_t bits)
{
    spvb_shape shape = spvb_shape_of_elements(module, type);

    if (!shape.kind || spvb_has_encoding(module, shape)) {
        return fail_constant_type(module, type, "of bools, integers or IEEE floats");
    }
    return spvb_splat(module, type,
                      spvb_converted_constant(module, shape, (spvb_shape){.kind = kind}, bits));
}

spvb_id spvb_constant_bool(spvb_module *module, bool value)
{
    return spvb_enter(module, __func__)
               ? spvb_scalar_constant(module, spvb_bool_type(module), value)
               : SPVB_NO_ID;
}

spvb_id spvb_constant_int(spvb_module *module, spvb_id type, int64_t value)
{
    return spvb_enter(module, __func__) ? from_integer(module, type, SPVB_SIGNED, (uint64_t)value)
                                        : SPVB_NO_ID;
}

spvb_id spvb_constant_uint(spvb_module *module, spvb_id type, uint64_t value)
{
    return spvb_enter(module, __func__) ? from_integer(module, type, SPVB_UNSIGNED, value)
                                        : SPVB_NO_ID;
}

spvb_id spvb_constant_float(spvb_module *module, spvb_id type, double value)
{
    if (!spvb_enter(module, __func__)) {
        return SPVB_NO_ID;
    }
    spvb_shape shape = spvb_shape_of_elements(module, type);
    if (shape.kind != SPVB_FLOAT || spvb_has_encoding(module, shape)) {
        return fail_constant_type(module, type, "of IEEE floats");
    }
    uint64_t bits = spvb_float_bits(value, shape.bits);
    const uint32_t words[] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
    spvb_id scalar = spvb_declare(module, SpvOpConstant, shape.scalar,
                                  (spvb_words){words, shape.bits > 32 ? 2 : 1});
    return type != shape.scalar ? spvb_splat(module, type, scalar) : scalar;
}

/* Whether this type has a null value. `passed` memoizes the structs that can, since one
 * struct may be reached by exponentially many paths. */
static bool has_null(spvb_module *module, spvb_id type, spvb_map *passed)
{
    const spvb_instruction *definition = spvb_lookup(module, type);

    switch (definition->opcode) {
    case SpvOpTypeStruct:
        if (spvb_map_get(passed, type)) {
            return true;
        }
        for (uint32_t i = 0; i < definition->count; i++) {
            if (!has_null(module, definition->operands[i], passed)) {
                return false;
            }
        }
        return spvb_map_set(&module->arena, passed, type, true);
    case SpvOpTypeArray:
    case SpvOpTypeCooperativeMatrixKHR:
    case SpvOpTypeCooperativeMatrixNV:
        return has_null(module, definition->operands[0], passed);
    case SpvOpTypePointer:
    case SpvOpTypeAccelerationStructureKHR: /* Relaxed: the pass `resources` removes it. */
        return true;
    default:
        return spvb_shape_of(module, type).kind;
    }
}

static spvb_id null_by_parts(spvb_module *module, spvb_id type)
{
    uint32_t count = spvb_part_count(module, type);
    spvb_short_list list;
    spvb_id *parts = spvb_scratch_ids(module, &list, count);

    if (!count) {
        return spvb_fail_type(module, "type", type, "of a fixed length, to hold null addresses");
    }
    for (uint32_t i = 0; parts && i < count; i++) {
        parts[i] = spvb_null_of(module, spvb_part_type(module, type, i));
    }
    return parts ? spvb_compose(module, type, (spvb_words){parts, count}) : SPVB_NO_ID;
}

/* OpConstantNull cannot be or hold an address. */
spvb_id spvb_null_of(spvb_module *module, spvb_id type)
{
    if (!spvb_holds(module, type, SPVB_HOLDS_ADDRESS)) {
        return spvb_declare(module, SpvOpConstantNull, type, SPVB_NO_WORDS);
    }
    spvb_type_state *types = spvb_types(module);
    if (spvb_failed(module)) {
        return SPVB_NO_ID;
    }
    spvb_id null = spvb_map_get(&types->nulls, type);
    if (!spvb_is_defined(module, null)) {
        null = spvb_is_address(module, type) ? spvb_null_address(module, type)
                                             : null_by_parts(module, type);
        spvb_map_set(&module->arena, &types->nulls, type, null);
    }
    return spvb_failed(module) ? SPVB_NO_ID : null;
}

spvb_id spvb_constant_null(spvb_module *module, spvb_id type)
{
    spvb_map passed = {0};

    if (!spvb_enter(module, __func__)) {
        return SPVB_NO_ID;
    }
    bool is_allowed = spvb_find_declaration(module, SpvOpConstantNull, type, SPVB_NO_WORDS) ||
                      has_null(module, type, &passed);
    spvb_map_clear(&module->arena, &passed);
    return is_allowed ? spvb_null_of(module, type)
                      : fail_constant_type(module, type, "a type that has a null value");
}

spvb_id spvb_undefined(spvb_module *module, spvb_id type)
{
    if (!spvb_enter(module, __func__) || !spvb_check_type(module, "type", type) ||
        !spvb_check_value_type(module, "type", type)) {
        return SPVB_NO_ID;
    }
    return spvb_declare(module, SpvOpUndef, type, SPVB_NO_WORDS);
}

spvb_id spvb_spec_constant(spvb_module *module, uint32_t spec_id, spvb_id fallback)
{
    uint64_t bits = 0;

    if (!spvb_enter(module, __func__) || !spvb_check_value(module, "fallback", &fallback)) {
        return SPVB_NO_ID;
    }
    if (!spvb_constant_bits(module, fallback, &bits)) {
        return spvb_fail(module, SPVB_ERROR_TYPE, "`fallback` is %s, but must be a scalar constant",
                         spvb_describe(module, spvb_lookup(module, fallback)).text);
    }
    spvb_shape shape = spvb_shape_of(module, spvb_value_type(module, fallback));
    SpvOp of_bool = bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse;
    const uint32_t words[] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
    spvb_id constant = spvb_declare(module, shape.kind == SPVB_BOOL ? of_bool : SpvOpSpecConstant,
                                    shape.scalar, (spvb_words){words, (shape.bits + 31) / 32});
    if (constant) {
        spvb_add_decoration(module, constant, SPVB_NO_MEMBER, SpvDecorationSpecId, spec_id);
    }
    return constant;
}

bool spvb_is_constant(spvb_module *module, spvb_id value)
{
    return spvb_enter(module, __func__) &&
           spvb_when_known(module, spvb_resolve(module, value)) != SPVB_KNOWN_WHEN_RUN;
}

static bool read_scalar(spvb_module *module, spvb_id value, const void *number, spvb_shape *shape,
                        uint64_t *bits)
{
    /* No check of its scope: a value that has none left is still no constant. */
    spvb_id type = spvb_type_of(module, value);

    if (!type) {
        spvb_check_value(module, "value", &value);
    }
    *shape = spvb_shape_of(module, type);
    return spvb_check_list(module, "number", number, 1) &&
           spvb_constant_bits(module, spvb_resolve(module, value), bits);
}

bool spvb_read_int(spvb_module *module, spvb_id value, int64_t *number)
{
    spvb_shape shape;
    uint64_t bits = 0;

    if (!spvb_enter(module, __func__) || !read_scalar(module, value, number, &shape, &bits) ||
        shape.kind == SPVB_FLOAT) {
        return false;
    }
    *number = (int64_t)bits;
    return true;
}

bool spvb_read_float(spvb_module *module, spvb_id value, double *number)
{
    spvb_shape shape;
    uint64_t bits = 0;

    if (!spvb_enter(module, __func__) || !read_scalar(module, value, number, &shape, &bits) ||
        shape.kind != SPVB_FLOAT || spvb_has_encoding(module, shape)) {
        return false;
    }
    *number = spvb_float_value(bits, shape.bits);
    return true;
}
