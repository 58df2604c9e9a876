/* A buffer holds a bool as an integer, so one struct of the source has two types. glslang does not
 * always convert between them, or does so with an OpCopyLogical, which cannot. */
#include "postprocess/scalars/coercion.h"

static bool is_aggregate(const spvb_module *module, spvb_id type)
{
    SpvOp opcode = spvb_opcode_of(module, type);

    return opcode == SpvOpTypeStruct || opcode == SpvOpTypeArray;
}

static spvb_difference compare_leaves(const spvb_module *module, spvb_id first, spvb_id second)
{
    spvb_shape a = spvb_shape_of(module, first);
    spvb_shape b = spvb_shape_of(module, second);
    bool is_mixed = ((a.kind | b.kind) & SPVB_BOOL) && ((a.kind | b.kind) & SPVB_INTEGER);

    return is_mixed && spvb_is_same_shape(a, b) ? SPVB_BOOLS_FOR_INTEGERS : SPVB_UNRELATED;
}

/* `parts_left` bounds the work, since a type may have exponentially many parts. */
static spvb_difference compare(const spvb_module *module, spvb_id first, spvb_id second,
                               uint32_t *parts_left)
{
    if (first == second) {
        return SPVB_SAME_TYPE;
    }
    if (!is_aggregate(module, first)) {
        return compare_leaves(module, first, second);
    }
    uint32_t count = spvb_part_count(module, first);
    spvb_difference greatest = SPVB_SAME_LEAVES;

    if (spvb_opcode_of(module, first) != spvb_opcode_of(module, second) || !count ||
        count != spvb_part_count(module, second) || count > *parts_left) {
        return SPVB_UNRELATED;
    }
    *parts_left -= count;
    for (uint32_t i = 0; i < count && greatest != SPVB_UNRELATED; i++) {
        spvb_difference part = compare(module, spvb_part_type(module, first, i),
                                       spvb_part_type(module, second, i), parts_left);
        greatest = part > greatest ? part : greatest;
    }
    return greatest;
}

spvb_difference spvb_compare_types(const spvb_module *module, spvb_id first, spvb_id second)
{
    uint32_t parts_left = SPVB_LIMIT_ELEMENTS;

    return compare(module, first, second, &parts_left);
}

spvb_id spvb_extend_bools(spvb_lowering *lowering, spvb_id value, spvb_id type, bool is_signed)
{
    spvb_id one = spvb_splat_bits(lowering->module, type, is_signed ? UINT64_MAX : 1);
    spvb_id zero = spvb_splat_bits(lowering->module, type, 0);

    return spvb_lowered_code(lowering, SpvOpSelect, type, SPVB_WORDS(value, one, zero));
}

static spvb_id coerce_parts(spvb_lowering *lowering, spvb_id value, spvb_id type)
{
    spvb_module *module = lowering->module;
    uint32_t count = spvb_part_count(module, type);
    spvb_id *parts = SPVB_NEW(&lowering->pass->scratch, spvb_id, count);

    for (uint32_t i = 0; i < count; i++) {
        spvb_id old_type = spvb_part_type(module, spvb_value_type(module, value), i);
        spvb_id part =
            spvb_lowered_code(lowering, SpvOpCompositeExtract, old_type, SPVB_WORDS(value, i));
        parts[i] = spvb_coerce(lowering, part, spvb_part_type(module, type, i));
    }
    return spvb_lowered_code(lowering, SpvOpCompositeConstruct, type, (spvb_words){parts, count});
}

spvb_id spvb_coerce(spvb_lowering *lowering, spvb_id value, spvb_id type)
{
    spvb_module *module = lowering->module;
    spvb_id old_type = spvb_value_type(module, value);

    if (old_type == type) {
        return value;
    }
    if (is_aggregate(module, type)) {
        return coerce_parts(lowering, value, type);
    }
    if (spvb_shape_of(module, type).kind != SPVB_BOOL) {
        return spvb_extend_bools(lowering, value, type, false);
    }
    spvb_id zero = spvb_splat_bits(module, old_type, 0);
    return spvb_lowered_code(lowering, SpvOpINotEqual, type, SPVB_WORDS(value, zero));
}
