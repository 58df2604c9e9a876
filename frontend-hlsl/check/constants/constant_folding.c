/* Constant folding. HLSL needs the values of expressions while it is still being checked, for array
 * lengths, template arguments and cases. So folding is eager and bottom up: each new node is
 * replaced by a constant at once if all its operands are constants, and there is no separate
 * evaluator.
 *
 * A constant of any type is a flat array of its leaves, one hlsl_number each:
 *
 *     float3(1, 2, 3)             HLSL_FLATTEN of three constants     {1, 2, 3}
 *     float3(1, 2, 3).zx          HLSL_SWIZZLE of that                {3, 1}
 *     float3(1, 2, 3).zx * 2      HLSL_BINARY, lane by lane           {6, 2}
 *
 * A field or an element of a constant is a pointer into the same array. A `const` variable with a
 * constant initializer counts as a constant. Calls of the user's functions are never folded. */
#include "frontend-hlsl/check/expressions/expressions.h"

enum {
    /* A constant may have this many leaves, and this many more for each operand. So a long
     * initializer list is folded, but `(Huge)0` stays one small node. */
    FREE_LEAVES = 1024,
    LEAVES_PER_OPERAND = 16,
};

static const hlsl_number *operand_value(const hlsl_expression *node, uint32_t index)
{
    return spvb_hlsl_known_value(node->operands[index]);
}

/* Where a field, or the part at an index, starts among the leaves of the whole. */
static uint32_t first_leaf_of_part(const hlsl_expression *node)
{
    const hlsl_type *whole = node->operands[0]->type;
    uint32_t first = 0;

    if (node->kind == HLSL_INDEX) {
        return (uint32_t)operand_value(node, 1)->bits * node->type->leaf_count;
    }
    for (uint32_t i = 0; i < node->field; i++) {
        first += whole->fields.items[i]->type->leaf_count;
    }
    return first;
}

/* Computes one leaf of a node of a numeric type. False if it must be left to the device. */
static bool fold_lane(const hlsl_expression *node, uint32_t lane, hlsl_number *result)
{
    const hlsl_type *source = node->operands[0]->type;
    const hlsl_number *a = operand_value(node, 0);
    uint32_t columns = node->type->columns;

    switch (node->kind) {
    case HLSL_SWIZZLE:
        *result = a[node->lanes[lane] / 4 * source->columns + node->lanes[lane] % 4];
        return true;
    case HLSL_TRUNCATE:
        *result = a[lane / columns * source->columns + lane % columns];
        return true;
    case HLSL_CONVERT:
        *result = spvb_expr_convert_number(a[lane], source->scalar, node->type->scalar);
        return true;
    case HLSL_SELECT:
        *result = operand_value(node, a[source->leaf_count > 1 ? lane : 0].bits ? 1 : 2)[lane];
        return true;
    default:
        return spvb_expr_compute(node->operation, source->scalar, a[lane],
                                 operand_value(node, node->operand_count - 1)[lane], result);
    }
}

/* The bit-field that a cursor is at, or NULL. */
static const hlsl_variable *bit_field_at(const leaf_cursor *cursor)
{
    const leaf_frame *frame = cursor->frames.count ? &SPVB_LAST(&cursor->frames) : NULL;
    const hlsl_variable *field = frame && frame->type->kind == HLSL_TYPE_STRUCT
                                     ? frame->type->fields.items[frame->next_part - 1]
                                     : NULL;

    return field && field->is_bit_field ? field : NULL;
}

/* Converts a number for the leaf at the cursor, and advances the cursor. */
static hlsl_number fill_leaf(leaf_cursor *to, hlsl_number number, hlsl_scalar from)
{
    const hlsl_variable *field = bit_field_at(to);

    number = spvb_expr_convert_number(number, from, to->leaf->scalar);
    if (field) {
        number = field->bit_width
                     ? spvb_expr_truncate_bits(number, field->bit_width, field->extends_sign)
                     : (hlsl_number){0};
    }
    spvb_expr_skip_leaves(to, 1);
    return number;
}

/* Folds an HLSL_SPLAT or an HLSL_FLATTEN. False if it moves whole storage units of bit-fields,
 * since those have padding bits that no leaf holds. */
static bool fold_leaves(hlsl_checker *checker, const hlsl_expression *node, hlsl_number *result)
{
    leaf_cursor to = spvb_expr_first_leaf(checker, node->type);
    bool is_splat = node->kind == HLSL_SPLAT;
    bool moves_storage_units =
        is_splat ? operand_value(node, 0)->bits != 0 : node->moves_storage_units;

    for (uint32_t i = 0; i < node->operand_count; i++) {
        leaf_cursor from = spvb_expr_first_leaf(checker, node->operands[i]->type);
        const hlsl_number *number = operand_value(node, i);
        while (from.leaf && to.leaf) {
            if (moves_storage_units && (bit_field_at(&from) || bit_field_at(&to))) {
                return false;
            }
            *result++ = fill_leaf(&to, *number, from.leaf->scalar);
            if (!is_splat) {
                spvb_expr_skip_leaves(&from, 1);
                number++;
            }
        }
    }
    return true;
}

static bool is_foldable(const hlsl_expression *node)
{
    for (uint32_t i = 0; i < node->operand_count; i++) {
        if (!operand_value(node, i)) {
            return false;
        }
    }
    return node->kind != HLSL_ERROR && node->type->kind != HLSL_TYPE_ERROR &&
           !node->type->has_objects && !node->type->has_vulkan_types;
}

hlsl_expression *spvb_expr_fold_operands(hlsl_checker *checker, hlsl_expression *node)
{
    uint32_t count = node->type->leaf_count;

    if (!is_foldable(node)) {
        return node;
    }
    if (node->kind == HLSL_FIELD || node->kind == HLSL_INDEX) {
        return spvb_expr_constant_node(
            checker, node->type, operand_value(node, 0) + first_leaf_of_part(node), node->span);
    }
    if (count > FREE_LEAVES + (uint64_t)LEAVES_PER_OPERAND * node->operand_count) {
        return node;
    }
    /* An empty struct has no leaves, but needs an array all the same, since NULL means "not
     * known". */
    hlsl_number *numbers = SPVB_NEW(&checker->unit->arena, hlsl_number, count ? count : 1);
    if (node->kind == HLSL_SPLAT || node->kind == HLSL_FLATTEN) {
        return fold_leaves(checker, node, numbers)
                   ? spvb_expr_constant_node(checker, node->type, numbers, node->span)
                   : node;
    }
    for (uint32_t lane = 0; lane < count; lane++) {
        if (!fold_lane(node, lane, &numbers[lane])) {
            return node;
        }
    }
    return spvb_expr_constant_node(checker, node->type, numbers, node->span);
}
