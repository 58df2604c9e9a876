/* The element-wise operators. Each is a row of opcodes, one for each kind of scalar. */
#include "builder/maths/maths.h"
#include "builder/types/types.h"
#include "builder/values/values.h"
#include "support/attributes.h"

#include <spvb/values.h>

static const spvb_opcodes add = {SpvOpIAdd, SpvOpIAdd, SpvOpFAdd, 0};
static const spvb_opcodes subtract = {SpvOpISub, SpvOpISub, SpvOpFSub, 0};
static const spvb_opcodes multiply = {SpvOpIMul, SpvOpIMul, SpvOpFMul, 0};
static const spvb_opcodes divide = {SpvOpSDiv, SpvOpUDiv, SpvOpFDiv, 0};
static const spvb_opcodes remainder_of = {SpvOpSRem, SpvOpUMod, SpvOpFRem, 0};
static const spvb_opcodes modulo = {SpvOpSMod, SpvOpUMod, SpvOpFMod, 0};
static const spvb_opcodes negate = {SpvOpSNegate, SpvOpSNegate, SpvOpFNegate, 0};

static const spvb_opcodes equal = {SpvOpIEqual, SpvOpIEqual, SpvOpFOrdEqual, SpvOpLogicalEqual};
static const spvb_opcodes not_equal = {SpvOpINotEqual, SpvOpINotEqual, SpvOpFUnordNotEqual,
                                       SpvOpLogicalNotEqual};
static const spvb_opcodes less = {SpvOpSLessThan, SpvOpULessThan, SpvOpFOrdLessThan, 0};
static const spvb_opcodes less_equal = {SpvOpSLessThanEqual, SpvOpULessThanEqual,
                                        SpvOpFOrdLessThanEqual, 0};
static const spvb_opcodes greater = {SpvOpSGreaterThan, SpvOpUGreaterThan, SpvOpFOrdGreaterThan, 0};
static const spvb_opcodes greater_equal = {SpvOpSGreaterThanEqual, SpvOpUGreaterThanEqual,
                                           SpvOpFOrdGreaterThanEqual, 0};

static const spvb_opcodes both = {SpvOpBitwiseAnd, SpvOpBitwiseAnd, 0, SpvOpLogicalAnd};
static const spvb_opcodes either = {SpvOpBitwiseOr, SpvOpBitwiseOr, 0, SpvOpLogicalOr};
static const spvb_opcodes just_one = {SpvOpBitwiseXor, SpvOpBitwiseXor, 0, SpvOpLogicalNotEqual};
static const spvb_opcodes invert = {SpvOpNot, SpvOpNot, 0, SpvOpLogicalNot};
static const spvb_opcodes shift_left = {SpvOpShiftLeftLogical, SpvOpShiftLeftLogical, 0, 0};
static const spvb_opcodes shift_right = {SpvOpShiftRightArithmetic, SpvOpShiftRightLogical, 0, 0};

spvb_id spvb_fail_kind(spvb_module *module, const char *parameter, spvb_id type,
                       const spvb_opcodes *row)
{
    static const char wanted[2][2][32] = {
        {"of integers", "of integers or bools"},
        {"of integers or floats", "of integers, floats or bools"}};

    return spvb_fail_type(module, parameter, type, wanted[row->of_float != 0][row->of_bool != 0]);
}

/* An operation whose operands were checked. */
typedef struct operation {
    SpvOp opcode;
    spvb_id type; /* Of the operand that is no scalar, if there is one. */
    spvb_shape shape;
    spvb_id a;
    spvb_id b;
} operation;

/* A cooperative matrix counts as a vector, for the operations that it has. */
SPVB_COLD static spvb_shape cooperative_shape(const spvb_module *module, const spvb_opcodes *row,
                                              spvb_id type)
{
    bool has_operation =
        row == &add || row == &subtract || row == &multiply || row == &divide || row == &negate;
    spvb_shape shape = has_operation ? spvb_shape_of_elements(module, type) : (spvb_shape){0};

    shape.lanes = shape.kind != 0;
    return shape;
}

static inline spvb_shape shape_for(const spvb_module *module, const spvb_opcodes *row, spvb_id type)
{
    spvb_shape shape = spvb_shape_of(module, type);

    return shape.kind ? shape : cooperative_shape(module, row, type);
}

/* Enters a public call and checks `a`, whose type chooses the opcode. */
static inline bool open_unary(spvb_module *module, const char *call, const spvb_opcodes *row,
                              spvb_id a, operation *made)
{
    if (!spvb_enter(module, call)) {
        return false;
    }
    made->type = spvb_check_value(module, "a", &a);
    made->shape = shape_for(module, row, made->type);
    made->opcode = spvb_choose_opcode(row, made->shape.kind);
    made->a = a;
    return made->opcode || spvb_fail_kind(module, "a", made->type, row);
}

static bool take_other_shape(spvb_module *module, const spvb_opcodes *row, spvb_id type,
                             operation *made)
{
    spvb_shape shape = shape_for(module, row, type);

    if (shape.scalar != made->shape.scalar || (shape.lanes && made->shape.lanes)) {
        return spvb_fail(module, SPVB_ERROR_TYPE, "`b` is %s, but `a` is %s",
                         spvb_type_name(module, type).text,
                         spvb_type_name(module, made->type).text);
    }
    if (shape.lanes) {
        made->type = type;
        made->shape = shape;
    }
    return true;
}

/* Checks both operands. One of them may be left as a scalar. */
static inline bool open_mixed(spvb_module *module, const char *call, const spvb_opcodes *row,
                              spvb_id a, spvb_id b, operation *made)
{
    if (!open_unary(module, call, row, a, made)) {
        return false;
    }
    spvb_id type = spvb_check_value(module, "b", &b);
    made->b = b;
    return type == made->type || take_other_shape(module, row, type, made);
}

static inline void splat_operands(spvb_module *module, operation *made)
{
    if (made->shape.lanes) {
        made->a = spvb_splat(module, made->type, made->a);
        made->b = spvb_splat(module, made->type, made->b);
    }
}

static inline bool open_binary(spvb_module *module, const char *call, const spvb_opcodes *row,
                               spvb_id a, spvb_id b, operation *made)
{
    if (!open_mixed(module, call, row, a, b, made)) {
        return false;
    }
    splat_operands(module, made);
    return true;
}

static spvb_id unary(spvb_module *module, const char *call, const spvb_opcodes *row, spvb_id a)
{
    operation made;

    return open_unary(module, call, row, a, &made)
               ? spvb_elementwise(module, made.opcode, made.type, SPVB_WORDS(made.a))
               : SPVB_NO_ID;
}

SPVB_FLATTEN static spvb_id binary(spvb_module *module, const char *call, const spvb_opcodes *row,
                                   spvb_id a, spvb_id b)
{
    operation made;

    return open_binary(module, call, row, a, b, &made)
               ? spvb_elementwise(module, made.opcode, made.type, SPVB_WORDS(made.a, made.b))
               : SPVB_NO_ID;
}

SPVB_FLATTEN static spvb_id compare(spvb_module *module, const char *call, const spvb_opcodes *row,
                                    spvb_id a, spvb_id b)
{
    operation made;

    if (spvb_enter(module, call) && spvb_is_pointer(module, spvb_value_type(module, a))) {
        return spvb_compare_pointers(module, row->of_unsigned, a, b);
    }
    return open_binary(module, call, row, a, b, &made)
               ? spvb_elementwise(module, made.opcode, spvb_bools_like(module, made.shape),
                                  SPVB_WORDS(made.a, made.b))
               : SPVB_NO_ID;
}

/* SPVB_NO_ID if the scalar has to be spread. */
static spvb_id times_scalar(spvb_module *module, const operation *made)
{
    bool is_cooperative = spvb_is_cooperative(module, made->type);
    bool is_scalar_first = spvb_value_type(module, made->b) == made->type;
    spvb_words operands =
        is_scalar_first ? SPVB_WORDS(made->b, made->a) : SPVB_WORDS(made->a, made->b);

    if (!module->cursor || !(made->shape.kind == SPVB_FLOAT || is_cooperative)) {
        return SPVB_NO_ID;
    }
    spvb_id folded = spvb_try_fold(module, made->opcode, made->type, operands);
    bool is_matrix = made->shape.columns || is_cooperative;
    return folded
               ? folded
               : spvb_try_code(module, is_matrix ? SpvOpMatrixTimesScalar : SpvOpVectorTimesScalar,
                               made->type, operands);
}

SPVB_FLATTEN spvb_id spvb_multiply(spvb_module *module, spvb_id a, spvb_id b)
{
    operation made;

    if (!open_mixed(module, __func__, &multiply, a, b, &made)) {
        return SPVB_NO_ID;
    }
    if (made.shape.lanes && spvb_value_type(module, made.a) != spvb_value_type(module, made.b)) {
        spvb_id product = times_scalar(module, &made);
        if (product) {
            return product;
        }
    }
    splat_operands(module, &made);
    return spvb_elementwise(module, made.opcode, made.type, SPVB_WORDS(made.a, made.b));
}

/* Computes a signed remainder as a - (a / b) * b, and for a modulo adds b if the signs differ.
 * Without its maintenance8 feature, Vulkan leaves OpSRem and OpSMod undefined if an operand is
 * negative ("Precision and Operation of SPIR-V Instructions"), but not OpSDiv. */
static spvb_id signed_remainder(spvb_module *module, const operation *made)
{
    spvb_id type = made->type;
    spvb_id quotient = spvb_elementwise(module, SpvOpSDiv, type, SPVB_WORDS(made->a, made->b));
    spvb_id multiple = spvb_elementwise(module, SpvOpIMul, type, SPVB_WORDS(quotient, made->b));
    spvb_id rest = spvb_elementwise(module, SpvOpISub, type, SPVB_WORDS(made->a, multiple));

    if (made->opcode == SpvOpSRem) {
        return rest;
    }
    spvb_id bools = spvb_bools_like(module, made->shape);
    spvb_id zero = spvb_splat_bits(module, type, 0);
    spvb_id signs = spvb_elementwise(module, SpvOpBitwiseXor, type, SPVB_WORDS(rest, made->b));
    spvb_id differ = spvb_elementwise(module, SpvOpSLessThan, bools, SPVB_WORDS(signs, zero));
    spvb_id is_left = spvb_elementwise(module, SpvOpINotEqual, bools, SPVB_WORDS(rest, zero));
    spvb_id is_off = spvb_elementwise(module, SpvOpLogicalAnd, bools, SPVB_WORDS(differ, is_left));
    spvb_id moved = spvb_elementwise(module, SpvOpIAdd, type, SPVB_WORDS(rest, made->b));
    return spvb_elementwise(module, SpvOpSelect, type, SPVB_WORDS(is_off, moved, rest));
}

static spvb_id remainder_or_modulo(spvb_module *module, const char *call, const spvb_opcodes *row,
                                   spvb_id a, spvb_id b)
{
    operation made;

    if (!open_binary(module, call, row, a, b, &made)) {
        return SPVB_NO_ID;
    }
    if (made.shape.kind == SPVB_SIGNED && module->target->client == SPVB_CLIENT_VULKAN) {
        spvb_id folded = spvb_fold(module, made.opcode, made.type, SPVB_WORDS(made.a, made.b));
        return folded ? folded : signed_remainder(module, &made);
    }
    return spvb_elementwise(module, made.opcode, made.type, SPVB_WORDS(made.a, made.b));
}

static spvb_id shift(spvb_module *module, const char *call, const spvb_opcodes *row, spvb_id a,
                     spvb_id count)
{
    operation made;

    if (!open_unary(module, call, row, a, &made)) {
        return SPVB_NO_ID;
    }
    spvb_id type = spvb_check_value(module, "count", &count);
    spvb_shape counts = spvb_shape_of(module, type);
    if (!(counts.kind & SPVB_INTEGER) ||
        (counts.lanes && made.shape.lanes && !spvb_is_same_shape(counts, made.shape))) {
        return spvb_fail_type(module, "count", type, "an integer, or integers in the shape of `a`");
    }
    spvb_shape shape = counts.lanes ? counts : made.shape;
    made.type = spvb_shape_with(module, shape, made.shape.scalar);
    made.a = spvb_splat(module, made.type, made.a);
    made.b = spvb_splat(module, spvb_shape_with(module, shape, counts.scalar), count);
    return spvb_elementwise(module, made.opcode, made.type, SPVB_WORDS(made.a, made.b));
}

static spvb_id extreme(spvb_module *module, const char *call, spvb_maths_function function,
                       spvb_id a, spvb_id b)
{
    operation made;

    return open_binary(module, call, &less, a, b, &made)
               ? spvb_apply_maths(module, function, SPVB_WORDS(made.a, made.b))
               : SPVB_NO_ID;
}

spvb_id spvb_absolute(spvb_module *module, spvb_id a)
{
    operation made;

    return open_unary(module, __func__, &less, a, &made)
               ? spvb_apply_maths(module, SPVB_ABS, SPVB_WORDS(made.a))
               : SPVB_NO_ID;
}

spvb_id spvb_add(spvb_module *module, spvb_id a, spvb_id b)
{
    return binary(module, __func__, &add, a, b);
}

spvb_id spvb_subtract(spvb_module *module, spvb_id a, spvb_id b)
{
    return binary(module, __func__, &subtract, a, b);
}

spvb_id spvb_divide(spvb_module *module, spvb_id a, spvb_id b)
{
    return binary(module, __func__, &divide, a, b);
}

spvb_id spvb_remainder(spvb_module *module, spvb_id a, spvb_id b)
{
    return remainder_or_modulo(module, __func__, &remainder_of, a, b);
}

spvb_id spvb_modulo(spvb_module *module, spvb_id a, spvb_id b)
{
    return remainder_or_modulo(module, __func__, &modulo, a, b);
}

spvb_id spvb_negate(spvb_module *module, spvb_id a)
{
    return unary(module, __func__, &negate, a);
}

spvb_id spvb_minimum(spvb_module *module, spvb_id a, spvb_id b)
{
    return extreme(module, __func__, SPVB_MIN, a, b);
}

spvb_id spvb_maximum(spvb_module *module, spvb_id a, spvb_id b)
{
    return extreme(module, __func__, SPVB_MAX, a, b);
}

/* Enters a public call, and says whether `a` is a struct or an array. */
static bool open_aggregate(spvb_module *module, const char *call, spvb_id a)
{
    return spvb_enter(module, call) && spvb_is_aggregate(module, spvb_type_of(module, a));
}

spvb_id spvb_equal(spvb_module *module, spvb_id a, spvb_id b)
{
    if (open_aggregate(module, __func__, a)) {
        return spvb_aggregates_equal(module, a, b);
    }
    return compare(module, __func__, &equal, a, b);
}

spvb_id spvb_not_equal(spvb_module *module, spvb_id a, spvb_id b)
{
    if (open_aggregate(module, __func__, a)) {
        return spvb_not(module, spvb_aggregates_equal(module, a, b));
    }
    return compare(module, __func__, &not_equal, a, b);
}

spvb_id spvb_less(spvb_module *module, spvb_id a, spvb_id b)
{
    return compare(module, __func__, &less, a, b);
}

spvb_id spvb_less_equal(spvb_module *module, spvb_id a, spvb_id b)
{
    return compare(module, __func__, &less_equal, a, b);
}

spvb_id spvb_greater(spvb_module *module, spvb_id a, spvb_id b)
{
    return compare(module, __func__, &greater, a, b);
}

spvb_id spvb_greater_equal(spvb_module *module, spvb_id a, spvb_id b)
{
    return compare(module, __func__, &greater_equal, a, b);
}

spvb_id spvb_and(spvb_module *module, spvb_id a, spvb_id b)
{
    return binary(module, __func__, &both, a, b);
}

spvb_id spvb_or(spvb_module *module, spvb_id a, spvb_id b)
{
    return binary(module, __func__, &either, a, b);
}

spvb_id spvb_xor(spvb_module *module, spvb_id a, spvb_id b)
{
    return binary(module, __func__, &just_one, a, b);
}

spvb_id spvb_not(spvb_module *module, spvb_id a)
{
    return unary(module, __func__, &invert, a);
}

spvb_id spvb_shift_left(spvb_module *module, spvb_id a, spvb_id count)
{
    return shift(module, __func__, &shift_left, a, count);
}

spvb_id spvb_shift_right(spvb_module *module, spvb_id a, spvb_id count)
{
    return shift(module, __func__, &shift_right, a, count);
}
