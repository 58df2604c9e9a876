/* The operations whose operands need not share a shape: reductions, products and the select. */
#include "builder/values/values.h"

#include <spvb/values.h>

/* Gives `v[0] op v[1] op ...` of a vector or a matrix. A scalar is returned as it is. */
static spvb_id reduce_elements(spvb_module *module, SpvOp opcode, spvb_id value)
{
    spvb_id type = spvb_value_type(module, value);
    spvb_id scalar = spvb_shape_of(module, type).scalar;
    uint32_t count = spvb_part_count(module, type);
    spvb_id joined = value;

    for (uint32_t i = 0; i < count && !spvb_failed(module); i++) {
        spvb_id part = reduce_elements(module, opcode, spvb_part_of(module, value, i));
        joined = i ? spvb_elementwise(module, opcode, scalar, SPVB_WORDS(joined, part)) : part;
    }
    return joined;
}

static spvb_id reduce(spvb_module *module, const char *call, SpvOp vector_opcode,
                      SpvOp scalar_opcode, spvb_id a)
{
    if (!spvb_enter(module, call)) {
        return SPVB_NO_ID;
    }
    spvb_id type = spvb_check_value(module, "a", &a);
    spvb_shape shape = spvb_shape_of(module, type);
    if (shape.kind != SPVB_BOOL) {
        return spvb_fail_type(module, "a", type, "of bools");
    }
    /* OpAny and OpAll take no scalar, and OpSpecConstantOp has neither. */
    if (!shape.lanes || spvb_is_constant_expression(module, SPVB_WORDS(a))) {
        return reduce_elements(module, scalar_opcode, a);
    }
    return spvb_try_code(module, vector_opcode, shape.scalar, SPVB_WORDS(a));
}

spvb_id spvb_any(spvb_module *module, spvb_id a)
{
    return reduce(module, __func__, SpvOpAny, SpvOpLogicalOr, a);
}

spvb_id spvb_all(spvb_module *module, spvb_id a)
{
    return reduce(module, __func__, SpvOpAll, SpvOpLogicalAnd, a);
}

/* The dot product as a sum of products. OpSDot would need a capability that not every device has.
 */
static spvb_id written_out_dot(spvb_module *module, spvb_id a, spvb_id b)
{
    spvb_id type = spvb_value_type(module, a);
    bool is_float = spvb_shape_of(module, type).kind == SPVB_FLOAT;
    spvb_id terms =
        spvb_elementwise(module, is_float ? SpvOpFMul : SpvOpIMul, type, SPVB_WORDS(a, b));

    return reduce_elements(module, is_float ? SpvOpFAdd : SpvOpIAdd, terms);
}

static spvb_id row_of(spvb_module *module, spvb_id matrix, uint32_t row)
{
    spvb_shape shape = spvb_shape_of(module, spvb_value_type(module, matrix));
    spvb_id type =
        spvb_shape_type(module, (spvb_shape){.scalar = shape.scalar, .lanes = shape.columns});
    spvb_short_list list;
    spvb_id *lanes = spvb_scratch_ids(module, &list, shape.columns);

    for (uint32_t i = 0; lanes && i < shape.columns; i++) {
        lanes[i] = spvb_part_of(module, spvb_part_of(module, matrix, i), row);
    }
    return lanes ? spvb_compose(module, type, (spvb_words){lanes, shape.columns}) : SPVB_NO_ID;
}

/* Any product of plain constants, as dot products of the rows of `a` and the columns of `b`. Only
 * an element that the evaluator does not know becomes code. */
static spvb_id constant_product(spvb_module *module, spvb_id type, spvb_id a, spvb_id b)
{
    spvb_shape right = spvb_shape_of(module, spvb_value_type(module, b));
    uint32_t count = spvb_part_count(module, type);
    spvb_short_list list;

    if (!count) {
        SpvOp opcode = right.kind == SPVB_FLOAT ? SpvOpDot : SpvOpSDot;
        spvb_id folded = spvb_try_fold(module, opcode, type, SPVB_WORDS(a, b));
        return folded ? folded : written_out_dot(module, a, b);
    }
    spvb_id *parts = spvb_scratch_ids(module, &list, count);
    for (uint32_t i = 0; parts && i < count; i++) {
        spvb_id part_type = spvb_part_type(module, type, i);
        parts[i] = right.columns
                       ? constant_product(module, part_type, a, spvb_part_of(module, b, i))
                       : constant_product(module, part_type, row_of(module, a, i), b);
    }
    return parts ? spvb_compose(module, type, (spvb_words){parts, count}) : SPVB_NO_ID;
}

spvb_id spvb_product(spvb_module *module, spvb_id a, spvb_id b)
{
    static const uint16_t opcodes[2][2] = {{SpvOpDot, SpvOpVectorTimesMatrix},
                                           {SpvOpMatrixTimesVector, SpvOpMatrixTimesMatrix}};

    if (!spvb_enter(module, __func__)) {
        return SPVB_NO_ID;
    }
    spvb_id left_type = spvb_check_value(module, "a", &a);
    spvb_id right_type = spvb_check_value(module, "b", &b);
    spvb_shape left = spvb_shape_of(module, left_type);
    spvb_shape right = spvb_shape_of(module, right_type);

    if (!(left.kind & SPVB_NUMERIC) || !left.lanes) {
        return spvb_fail_type(module, "a", left_type, "a vector or matrix of integers or floats");
    }
    uint32_t terms = left.columns ? left.columns : left.lanes;
    if (right.scalar != left.scalar || right.lanes != terms) {
        return spvb_fail(module, SPVB_ERROR_TYPE,
                         "`b` is %s, but must be a vector, or columns, of %u %s",
                         spvb_type_name(module, right_type).text, terms,
                         spvb_type_name(module, left.scalar).text);
    }
    SpvOp opcode = opcodes[left.columns != 0][right.columns != 0];
    spvb_shape result = {.scalar = left.scalar,
                         .lanes = left.columns ? left.lanes : right.columns,
                         .columns = left.columns ? right.columns : 0};
    spvb_id type = spvb_shape_type(module, result);
    if (spvb_are_plain_constants(module, SPVB_WORDS(a, b))) {
        return constant_product(module, type, a, b);
    }
    return opcode == SpvOpDot && left.kind != SPVB_FLOAT
               ? written_out_dot(module, a, b)
               : spvb_try_code(module, opcode, type, SPVB_WORDS(a, b));
}

spvb_id spvb_transpose(spvb_module *module, spvb_id matrix)
{
    if (!spvb_enter(module, __func__)) {
        return SPVB_NO_ID;
    }
    spvb_id type = spvb_check_value(module, "matrix", &matrix);
    spvb_shape shape = spvb_shape_of(module, type);
    if (!shape.columns) {
        return spvb_fail_type(module, "matrix", type, "a matrix");
    }
    spvb_shape turned = {.scalar = shape.scalar, .lanes = shape.columns, .columns = shape.lanes};
    type = spvb_shape_type(module, turned);
    if (!spvb_is_constant_expression(module, SPVB_WORDS(matrix))) {
        return spvb_try_code(module, SpvOpTranspose, type, SPVB_WORDS(matrix));
    }
    spvb_short_list list;
    spvb_id *rows = spvb_scratch_ids(module, &list, shape.lanes);
    for (uint32_t i = 0; rows && i < shape.lanes; i++) {
        rows[i] = row_of(module, matrix, i);
    }
    return rows ? spvb_compose(module, type, (spvb_words){rows, shape.lanes}) : SPVB_NO_ID;
}

static bool is_selectable_whole(const spvb_module *module, spvb_id type)
{
    SpvOp opcode = spvb_opcode_of(module, type);

    return opcode == SpvOpTypeStruct || opcode == SpvOpTypeArray || spvb_is_pointer(module, type) ||
           opcode == SpvOpTypeImage || opcode == SpvOpTypeSampler ||
           opcode == SpvOpTypeSampledImage || opcode == SpvOpTypeAccelerationStructureKHR;
}

static bool check_arm(spvb_module *module, const char *parameter, spvb_id arm, spvb_id type)
{
    spvb_id actual = spvb_value_type(module, arm);

    return actual == type || actual == spvb_shape_of(module, type).scalar ||
           spvb_fail_type(module, parameter, actual, spvb_type_name(module, type).text);
}

spvb_id spvb_select(spvb_module *module, spvb_id condition, spvb_id if_true, spvb_id if_false)
{
    if (!spvb_enter(module, __func__)) {
        return SPVB_NO_ID;
    }
    spvb_id condition_type = spvb_check_value(module, "condition", &condition);
    spvb_id type = spvb_check_value(module, "if_true", &if_true);
    spvb_shape false_shape = spvb_shape_of(module, spvb_check_value(module, "if_false", &if_false));
    spvb_shape condition_shape = spvb_shape_of(module, condition_type);
    spvb_shape shape = spvb_shape_of(module, type);

    if (condition_shape.kind != SPVB_BOOL) {
        return spvb_fail_type(module, "condition", condition_type, "of bools");
    }
    if (!shape.kind && (condition_shape.lanes || !is_selectable_whole(module, type))) {
        return spvb_fail_type(module, "if_true", type,
                              condition_shape.lanes ? "in the shape of `condition`"
                                                    : "made of numbers");
    }
    /* A scalar arm is splatted to the shape of the condition, or else of the other arm. */
    if (condition_shape.lanes || (spvb_is_scalar_shape(shape) && false_shape.lanes)) {
        type = spvb_shape_with(module, condition_shape.lanes ? condition_shape : false_shape,
                               shape.scalar);
    }
    if (spvb_failed(module) || !check_arm(module, "if_true", if_true, type) ||
        !check_arm(module, "if_false", if_false, type)) {
        return SPVB_NO_ID;
    }
    if_true = spvb_splat(module, type, if_true);
    if_false = spvb_splat(module, type, if_false);
    spvb_words operands = SPVB_WORDS(condition, if_true, if_false);
    uint64_t holds = 0;
    if (spvb_is_constant_expression(module, operands) &&
        spvb_constant_bits(module, condition, &holds)) {
        return holds ? if_true : if_false;
    }
    return shape.kind ? spvb_elementwise(module, SpvOpSelect, type, operands)
                      : spvb_try_code(module, SpvOpSelect, type, operands);
}
