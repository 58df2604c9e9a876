/* spvb_convert and spvb_bitcast, with constant folding. */
#include "builder/types/types.h"
#include "builder/values/values.h"

#include <spvb/values.h>
#include <string.h>

/* Converts or bitcasts a constant at compile time. Returns SPVB_NO_ID if some element is not known
 * yet, or after an error. */
static spvb_id fold(spvb_module *module, spvb_id type, spvb_id value, bool keeps_bits)
{
    spvb_shape to = spvb_shape_of(module, type);
    spvb_shape from = spvb_shape_of(module, spvb_value_type(module, value));
    uint32_t count = spvb_part_count(module, type);
    uint64_t bits = 0;
    spvb_short_list list;

    if (spvb_when_known(module, value) != SPVB_KNOWN_NOW || spvb_has_encoding(module, to) ||
        spvb_has_encoding(module, from)) {
        return SPVB_NO_ID;
    }
    if (spvb_constant_bits(module, value, &bits)) {
        return keeps_bits ? spvb_scalar_constant(module, type, bits)
                          : spvb_converted_constant(module, to, from, bits);
    }
    spvb_id *parts = count ? spvb_scratch_ids(module, &list, count) : NULL;
    for (uint32_t i = 0; parts && i < count; i++) {
        parts[i] = fold(module, spvb_part_type(module, type, i), spvb_part_of(module, value, i),
                        keeps_bits);
        if (!parts[i]) {
            return SPVB_NO_ID;
        }
    }
    return parts ? spvb_compose(module, type, (spvb_words){parts, count}) : SPVB_NO_ID;
}

/* A shader's OpSpecConstantOp has no OpBitcast. Adding 0 does the same, since the result of OpIAdd
 * may have either signedness. */
static spvb_id change_signedness(spvb_module *module, spvb_id type, spvb_id value)
{
    if (spvb_value_type(module, value) == type) {
        return value;
    }
    if (spvb_is_constant_expression(module, SPVB_WORDS(value))) {
        return spvb_specialize(module, SpvOpIAdd, type,
                               SPVB_WORDS(value, spvb_splat_bits(module, type, 0)));
    }
    return spvb_try_code(module, SpvOpBitcast, type, SPVB_WORDS(value));
}

static spvb_id convert_integers(spvb_module *module, spvb_id type, spvb_shape to, spvb_shape from,
                                spvb_id value)
{
    if (to.bits == from.bits) {
        return change_signedness(module, type, value);
    }
    /* To cut bits off, either opcode will do. */
    if (from.kind == SPVB_SIGNED || to.bits < from.bits) {
        return spvb_elementwise(module, SpvOpSConvert, type, SPVB_WORDS(value));
    }
    if (spvb_is_constant_expression(module, SPVB_WORDS(value)) &&
        !spvb_can_specialize(module, SpvOpUConvert)) {
        spvb_id extended = spvb_specialize(module, SpvOpSConvert, type, SPVB_WORDS(value));
        spvb_id mask = spvb_splat_bits(module, type, (UINT64_C(1) << from.bits) - 1);
        return spvb_specialize(module, SpvOpBitwiseAnd, type, SPVB_WORDS(extended, mask));
    }
    /* The result of OpUConvert must be unsigned. */
    spvb_id scalar = spvb_declare(module, SpvOpTypeInt, SPVB_NO_ID, SPVB_WORDS(to.bits, 0));
    spvb_id wide = spvb_elementwise(module, SpvOpUConvert, spvb_shape_with(module, to, scalar),
                                    SPVB_WORDS(value));
    return change_signedness(module, type, wide);
}

static SpvOp float_conversion(spvb_scalar_kind to, spvb_scalar_kind from)
{
    if (to == from) {
        return SpvOpFConvert;
    }
    if (to == SPVB_FLOAT) {
        return from == SPVB_SIGNED ? SpvOpConvertSToF : SpvOpConvertUToF;
    }
    return to == SPVB_SIGNED ? SpvOpConvertFToS : SpvOpConvertFToU;
}

/* `type` has the shape of `value`. */
static spvb_id convert(spvb_module *module, spvb_id type, spvb_id value)
{
    spvb_id source = spvb_value_type(module, value);
    spvb_shape to = spvb_shape_of(module, type);
    spvb_shape from = spvb_shape_of(module, source);
    spvb_id known = source == type ? value : fold(module, type, value, false);

    if (known) {
        return known;
    }
    if (to.kind == SPVB_BOOL) {
        return spvb_elementwise(module,
                                from.kind == SPVB_FLOAT ? SpvOpFUnordNotEqual : SpvOpINotEqual,
                                type, SPVB_WORDS(value, spvb_splat_bits(module, source, 0)));
    }
    if (from.kind == SPVB_BOOL) {
        if (spvb_has_encoding(module, to)) {
            return spvb_fail_type(module, "type", type, "of integers or IEEE floats");
        }
        spvb_id one = spvb_splat(module, type, spvb_converted_constant(module, to, from, 1));
        return spvb_elementwise(module, SpvOpSelect, type,
                                SPVB_WORDS(value, one, spvb_splat_bits(module, type, 0)));
    }
    if ((to.kind | from.kind) & SPVB_FLOAT) {
        return spvb_elementwise(module, float_conversion(to.kind, from.kind), type,
                                SPVB_WORDS(value));
    }
    return convert_integers(module, type, to, from, value);
}

spvb_id spvb_converted(spvb_module *module, spvb_id type, spvb_id value)
{
    if (spvb_failed(module)) {
        return SPVB_NO_ID;
    }
    return spvb_is_scalar_shape(spvb_shape_of(module, spvb_value_type(module, value)))
               ? spvb_splat(module, type,
                            convert(module, spvb_shape_of_elements(module, type).scalar, value))
               : convert(module, type, value);
}

/* The two types may differ only in their scalars. */
static spvb_id convert_cooperative(spvb_module *module, spvb_id type, spvb_id value)
{
    spvb_id source = spvb_value_type(module, value);
    spvb_instruction *wanted = spvb_lookup(module, type);
    spvb_shape to = spvb_shape_of_elements(module, type);
    spvb_shape from = spvb_shape_of_elements(module, source);

    if (!spvb_is_cooperative(module, source) ||
        memcmp(wanted->operands + 1, spvb_lookup(module, source)->operands + 1,
               (wanted->count - 1U) * sizeof *wanted->operands) != 0) {
        return spvb_fail_type(module, "value", source,
                              "a scalar, or a cooperative matrix of the same size and use");
    }
    if ((to.kind | from.kind) & SPVB_FLOAT) {
        return spvb_try_code(module, float_conversion(to.kind, from.kind), type, SPVB_WORDS(value));
    }
    if (to.bits == from.bits) {
        return spvb_try_code(module, SpvOpBitcast, type, SPVB_WORDS(value));
    }
    if (from.kind == SPVB_SIGNED || to.bits < from.bits) {
        return spvb_try_code(module, SpvOpSConvert, type, SPVB_WORDS(value));
    }
    /* The result of OpUConvert must be unsigned. */
    const uint32_t *fields = wanted->operands;
    spvb_id scalar = spvb_declare(module, SpvOpTypeInt, SPVB_NO_ID, SPVB_WORDS(to.bits, 0));
    spvb_id wide = spvb_declare(module, wanted->opcode, SPVB_NO_ID,
                                SPVB_WORDS(scalar, fields[1], fields[2], fields[3], fields[4]));
    value = spvb_try_code(module, SpvOpUConvert, wide, SPVB_WORDS(value));
    return wide == type ? value : spvb_try_code(module, SpvOpBitcast, type, SPVB_WORDS(value));
}

spvb_id spvb_convert(spvb_module *module, spvb_id type, spvb_id value)
{
    if (!spvb_enter(module, __func__) || !spvb_check_type(module, "type", type)) {
        return SPVB_NO_ID;
    }
    spvb_id source = spvb_check_value(module, "value", &value);
    spvb_shape to = spvb_shape_of(module, type);
    spvb_shape from = spvb_shape_of(module, source);

    if (source == type) {
        return value;
    }
    if (!spvb_shape_of_elements(module, type).kind) {
        return spvb_fail_type(module, "type", type, "a scalar, a vector or a matrix");
    }
    if (spvb_is_scalar_shape(from)) {
        return spvb_converted(module, type, value);
    }
    if (!to.kind) {
        return convert_cooperative(module, type, value);
    }
    if (!from.kind || !spvb_is_same_shape(to, from)) {
        return spvb_fail(module, SPVB_ERROR_TYPE,
                         "`value` is %s, but must be a scalar or have the shape of %s",
                         spvb_type_name(module, source).text, spvb_type_name(module, type).text);
    }
    return convert(module, type, value);
}

static bool can_hold_address(const spvb_module *module, spvb_id type)
{
    spvb_shape shape = spvb_shape_of(module, type);

    return spvb_is_address(module, type) ||
           ((shape.kind & SPVB_INTEGER) && !shape.columns &&
            ((shape.bits == 64 && !shape.lanes) || (shape.bits == 32 && shape.lanes == 2)));
}

static uint64_t column_bits(spvb_shape shape)
{
    return (uint64_t)shape.bits * (shape.lanes ? shape.lanes : 1);
}

static bool has_same_bits(const spvb_module *module, spvb_id type, spvb_id source)
{
    spvb_shape to = spvb_shape_of(module, type);
    spvb_shape from = spvb_shape_of(module, source);

    if (spvb_is_address(module, type) || spvb_is_address(module, source)) {
        return can_hold_address(module, type) && can_hold_address(module, source);
    }
    /* A matrix is cast element by element. */
    return to.bits && column_bits(to) == column_bits(from) &&
           (!(to.columns || from.columns) || spvb_is_same_shape(to, from));
}

spvb_id spvb_bitcast(spvb_module *module, spvb_id type, spvb_id value)
{
    if (!spvb_enter(module, __func__) || !spvb_check_type(module, "type", type)) {
        return SPVB_NO_ID;
    }
    spvb_id source = spvb_check_value(module, "value", &value);
    spvb_shape to = spvb_shape_of(module, type);
    spvb_shape from = spvb_shape_of(module, source);

    if (source == type) {
        return value;
    }
    if (!has_same_bits(module, type, source)) {
        return spvb_fail(module, SPVB_ERROR_TYPE, "`value` is %s, whose bits do not make %s",
                         spvb_type_name(module, source).text, spvb_type_name(module, type).text);
    }
    if (!to.kind || !from.kind || !spvb_is_same_shape(to, from)) {
        /* Lanes are regrouped, so this cannot go part by part. */
        spvb_id folded = to.lanes <= SPVB_CONSTANT_LANES
                             ? spvb_try_fold(module, SpvOpBitcast, type, SPVB_WORDS(value))
                             : SPVB_NO_ID;
        return folded ? folded : spvb_try_code(module, SpvOpBitcast, type, SPVB_WORDS(value));
    }
    spvb_id known = fold(module, type, value, true);
    if (known) {
        return known;
    }
    return (to.kind | from.kind) & SPVB_FLOAT
               ? spvb_elementwise(module, SpvOpBitcast, type, SPVB_WORDS(value))
               : change_signedness(module, type, value);
}
