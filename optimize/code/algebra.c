/* Constant folding, and identities such as `x * 1` and `!!x`.
 *
 * Those for floats assume, as Vulkan does, that NaN, infinities and the sign of zero do not matter.
 * They are left out under NoContraction, and in a module with a mode that says otherwise. No rule
 * changes how a result is rounded. */
#include "optimize/code/rebuild.h"

#include <spirv/unified1/GLSL.std.450.h>

/* What all lanes of a constant are. */
typedef enum pattern {
    OTHER,
    ZERO, /* Or false. */
    ONE,
    ALL_ONES, /* Or true. */
} pattern;

typedef enum side {
    RIGHT,
    EITHER,
} side;

/* With this constant as an operand, the result is the other operand, or else the constant. */
static const struct identity {
    uint16_t opcode;
    uint8_t side;
    uint8_t constant;
    bool gives_constant;
} identities[] = {
    {SpvOpIAdd, EITHER, ZERO, false},
    {SpvOpISub, RIGHT, ZERO, false},
    {SpvOpIMul, EITHER, ONE, false},
    {SpvOpIMul, EITHER, ZERO, true},
    {SpvOpUDiv, RIGHT, ONE, false},
    {SpvOpSDiv, RIGHT, ONE, false},
    {SpvOpShiftLeftLogical, RIGHT, ZERO, false},
    {SpvOpShiftRightLogical, RIGHT, ZERO, false},
    {SpvOpShiftRightArithmetic, RIGHT, ZERO, false},
    {SpvOpBitwiseAnd, EITHER, ALL_ONES, false},
    {SpvOpBitwiseAnd, EITHER, ZERO, true},
    {SpvOpBitwiseOr, EITHER, ZERO, false},
    {SpvOpBitwiseOr, EITHER, ALL_ONES, true},
    {SpvOpBitwiseXor, EITHER, ZERO, false},
    {SpvOpLogicalAnd, EITHER, ALL_ONES, false},
    {SpvOpLogicalAnd, EITHER, ZERO, true},
    {SpvOpLogicalOr, EITHER, ZERO, false},
    {SpvOpLogicalOr, EITHER, ALL_ONES, true},
    {SpvOpLogicalEqual, EITHER, ALL_ONES, false},
    {SpvOpLogicalNotEqual, EITHER, ZERO, false},
    {SpvOpFAdd, EITHER, ZERO, false},
    {SpvOpFSub, RIGHT, ZERO, false},
    {SpvOpFMul, EITHER, ONE, false},
    {SpvOpFMul, EITHER, ZERO, true},
    {SpvOpFDiv, RIGHT, ONE, false},
    {SpvOpVectorTimesScalar, RIGHT, ONE, false},
    {SpvOpVectorTimesScalar, EITHER, ZERO, true},
    {SpvOpDot, EITHER, ZERO, true},
};

/* Each comparison beside the one that is true exactly where it is false. */
static const uint16_t opposites[][2] = {
    {SpvOpIEqual, SpvOpINotEqual},
    {SpvOpLogicalEqual, SpvOpLogicalNotEqual},
    {SpvOpULessThan, SpvOpUGreaterThanEqual},
    {SpvOpSLessThan, SpvOpSGreaterThanEqual},
    {SpvOpUGreaterThan, SpvOpULessThanEqual},
    {SpvOpSGreaterThan, SpvOpSLessThanEqual},
};

static opt_value emit(rebuilder *state, uint32_t opcode, spvb_id type, spvb_words operands)
{
    opt_expression expression = opt_pure(opcode, type, operands);

    return spvb_opt_compute(state, &expression);
}

static opt_value fold(rebuilder *state, const opt_expression *expression)
{
    spvb_constant value;

    for (uint32_t i = 0; i < expression->operands.count; i++) {
        if ((expression->value_mask >> (i < 31 ? i : 31) & 1) &&
            !opt_is_constant(state->opt, expression->operands.data[i])) {
            return 0;
        }
    }
    if (opt_global_of(state->opt, expression->type)->is_storage_only ||
        !spvb_evaluate(&state->opt->evaluator, expression->opcode, expression->type,
                       expression->operands, &value)) {
        return 0;
    }
    return spvb_declare_constant(state->module, expression->type, &value);
}

static pattern pattern_of(rebuilder *state, opt_value value)
{
    spvb_constant known;

    if (!opt_is_constant(state->opt, value) ||
        !spvb_value_of(&state->opt->evaluator, value, &known)) {
        return OTHER;
    }
    spvb_shape shape = known.shape;
    uint64_t bits = known.lanes[0];
    for (uint32_t i = 1; i < shape.lanes; i++) {
        if (known.lanes[i] != bits) {
            return OTHER;
        }
    }
    if (!bits || shape.kind == SPVB_BOOL) {
        return bits ? ALL_ONES : ZERO;
    }
    if (shape.kind == SPVB_FLOAT) {
        return bits == spvb_float_bits(1, shape.bits) ? ONE : OTHER;
    }
    return bits == 1 ? ONE : bits == spvb_cut_to_width(UINT64_MAX, shape) ? ALL_ONES : OTHER;
}

static bool may_ignore_nan(const rebuilder *state, const opt_expression *expression)
{
    return !state->opt->keeps_floats && !(expression->marks & OPT_PRECISE);
}

/* An integer operation may give another sign than its operand has. */
static opt_value as_result(rebuilder *state, spvb_id type, opt_value value)
{
    return emit(state, SpvOpBitcast, type, SPVB_WORDS(value));
}

static opt_value zero_of(rebuilder *state, spvb_id type)
{
    spvb_constant zero = {.shape = spvb_shape_of(state->module, type)};

    return zero.shape.lanes <= SPVB_CONSTANT_LANES
               ? spvb_declare_constant(state->module, type, &zero)
               : 0;
}

static opt_value apply_identity(rebuilder *state, const opt_expression *expression)
{
    const uint32_t *operands = expression->operands.data;
    pattern patterns[] = {pattern_of(state, operands[0]), pattern_of(state, operands[1])};
    spvb_shape shape = {0};

    if (patterns[0] != OTHER || patterns[1] != OTHER) {
        shape = spvb_shape_of(state->module, expression->type);
    }
    if (!shape.kind || (shape.kind == SPVB_FLOAT && !may_ignore_nan(state, expression))) {
        return 0;
    }
    for (const struct identity *row = identities; row < identities + SPVB_COUNT_OF(identities);
         row++) {
        uint32_t at = patterns[1] == row->constant;
        if (row->opcode != expression->opcode || patterns[at] != row->constant ||
            (!at && row->side == RIGHT)) {
            continue;
        }
        if (row->gives_constant && row->constant == ZERO) {
            return zero_of(state, expression->type);
        }
        return as_result(state, expression->type, operands[row->gives_constant ? at : !at]);
    }
    return 0;
}

/* (x + 1) + 2 is x + 3, and likewise for the other integer operations that are associative. */
static opt_value join_constants(rebuilder *state, const opt_expression *expression)
{
    const uint32_t *outer = expression->operands.data;
    uint32_t constant = opt_is_constant(state->opt, outer[1]);
    const opt_node *inner = opt_match(state->opt, outer[!constant], expression->opcode);

    if (!inner || inner->marks || inner->type != expression->type ||
        !opt_is_constant(state->opt, outer[constant])) {
        return 0;
    }
    uint32_t other = opt_is_constant(state->opt, inner->operands[1]);
    opt_expression both =
        opt_pure(inner->opcode, inner->type, SPVB_WORDS(outer[constant], inner->operands[other]));
    opt_value joined = fold(state, &both);
    return joined ? emit(state, inner->opcode, inner->type,
                         SPVB_WORDS(opt_resolve(state->opt, inner->operands[!other]), joined))
                  : 0;
}

/* A test of a bool that was kept as a number, as in `(c ? 1 : 0) != 0`. */
static opt_value compare_select(rebuilder *state, const opt_expression *comparison)
{
    const opt_node *select = opt_match(state->opt, comparison->operands.data[0], SpvOpSelect);
    opt_value results[2];

    if (!select || opt_type_of(state->opt, select->operands[0]) != comparison->type) {
        return 0;
    }
    for (uint32_t i = 0; i < 2; i++) {
        opt_expression arm =
            opt_pure(comparison->opcode, comparison->type,
                     SPVB_WORDS(select->operands[1 + i], comparison->operands.data[1]));
        results[i] = fold(state, &arm);
    }
    return results[0] && results[1] ? emit(state, SpvOpSelect, comparison->type,
                                           SPVB_WORDS(select->operands[0], results[0], results[1]))
                                    : 0;
}

static opt_value select_bools(rebuilder *state, spvb_id type, const uint32_t *operands)
{
    pattern if_true = pattern_of(state, operands[1]);
    pattern if_false = pattern_of(state, operands[2]);

    if (if_true == ZERO && if_false == ALL_ONES) {
        return emit(state, SpvOpLogicalNot, type, SPVB_WORDS(operands[0]));
    }
    if (if_false == ZERO || operands[2] == operands[0]) {
        return emit(state, SpvOpLogicalAnd, type, SPVB_WORDS(operands[0], operands[1]));
    }
    if (if_true == ALL_ONES || operands[1] == operands[0]) {
        return emit(state, SpvOpLogicalOr, type, SPVB_WORDS(operands[0], operands[2]));
    }
    return 0;
}

static opt_value simplify_select(rebuilder *state, const opt_expression *select)
{
    optimizer *opt = state->opt;
    const uint32_t *operands = select->operands.data;
    pattern condition = pattern_of(state, operands[0]);
    const opt_node *negation = opt_match(opt, operands[0], SpvOpLogicalNot);

    if (condition == ALL_ONES || operands[1] == operands[2] || opt_is_undefined(opt, operands[2])) {
        return operands[1];
    }
    if (condition == ZERO || opt_is_undefined(opt, operands[1])) {
        return operands[2];
    }
    if (negation) {
        return emit(state, SpvOpSelect, select->type,
                    SPVB_WORDS(negation->operands[0], operands[2], operands[1]));
    }
    return opt_type_of(opt, operands[0]) == select->type
               ? select_bools(state, select->type, operands)
               : spvb_opt_select_parts(state, select);
}

/* An operation that undoes itself, and the negation of a comparison. */
static opt_value simplify_negation(rebuilder *state, const opt_expression *expression)
{
    const opt_node *inner = opt_node_of(state->opt, expression->operands.data[0]);

    if (!inner || inner->marks) {
        return 0;
    }
    if (inner->opcode == expression->opcode) {
        return as_result(state, expression->type, opt_resolve(state->opt, inner->operands[0]));
    }
    for (size_t i = 0; expression->opcode == SpvOpLogicalNot && i < SPVB_COUNT_OF(opposites); i++) {
        if (inner->opcode == opposites[i][0] || inner->opcode == opposites[i][1]) {
            return emit(state, opposites[i][inner->opcode == opposites[i][0]], inner->type,
                        (spvb_words){inner->operands, 2});
        }
    }
    return 0;
}

static opt_value simplify_bitcast(rebuilder *state, const opt_expression *cast)
{
    opt_value value = cast->operands.data[0];
    const opt_node *inner = opt_match(state->opt, value, SpvOpBitcast);

    if (opt_type_of(state->opt, value) == cast->type) {
        return value;
    }
    bool has_numbers =
        inner && spvb_shape_of(state->module, cast->type).kind &&
        spvb_shape_of(state->module, opt_type_of(state->opt, inner->operands[0])).kind;
    return has_numbers && !inner->marks
               ? as_result(state, cast->type, opt_resolve(state->opt, inner->operands[0]))
               : 0;
}

/* a + -b is a - b, and a - -b is a + b. Both are exact. */
static opt_value absorb_negation(rebuilder *state, const opt_expression *sum)
{
    const uint32_t *operands = sum->operands.data;
    bool is_addition = sum->opcode == SpvOpFAdd;
    uint32_t at = opt_match(state->opt, operands[1], SpvOpFNegate) || !is_addition;
    const opt_node *negation = opt_match(state->opt, operands[at], SpvOpFNegate);

    if (!negation || negation->marks || sum->marks) {
        return 0;
    }
    return emit(state, is_addition ? SpvOpFSub : SpvOpFAdd, sum->type,
                SPVB_WORDS(operands[!at], opt_resolve(state->opt, negation->operands[0])));
}

static opt_value simplify_extended(rebuilder *state, const opt_expression *expression)
{
    const uint32_t *operands = expression->operands.data;

    if (operands[1] != GLSLstd450FMix || expression->operands.count != 5 ||
        !may_ignore_nan(state, expression)) {
        return 0;
    }
    pattern weight = pattern_of(state, operands[4]);
    return weight == ZERO ? operands[2] : weight == ONE ? operands[3] : 0;
}

/* An extract or an insert whose index has become a constant. */
static opt_value fix_lane(rebuilder *state, const opt_expression *expression)
{
    spvb_words operands = expression->operands;
    opt_value last = operands.data[operands.count - 1];
    uint64_t index = 0;

    if (last >= OPT_FIRST_NODE || !spvb_constant_bits(state->module, last, &index) ||
        index >= spvb_part_count(state->module, opt_type_of(state->opt, operands.data[0]))) {
        return 0;
    }
    return expression->opcode == SpvOpVectorExtractDynamic
               ? spvb_opt_extract(state, operands.data[0], (uint32_t)index)
               : spvb_opt_insert(state, operands.data[0], operands.data[1],
                                 SPVB_WORDS((uint32_t)index));
}

static opt_value move_parts(rebuilder *state, const opt_expression *expression)
{
    const uint32_t *operands = expression->operands.data;
    size_t count = expression->operands.count;
    opt_value value = count ? operands[0] : 0;

    switch (expression->opcode) {
    case SpvOpCompositeExtract:
        for (size_t i = 1; i < count; i++) {
            value = spvb_opt_extract(state, value, operands[i]);
        }
        return value;
    case SpvOpCompositeInsert:
        return count > 2 ? spvb_opt_insert(state, operands[1], value,
                                           (spvb_words){operands + 2, count - 2})
                         : value;
    case SpvOpCompositeConstruct:
    case SpvOpVectorShuffle:
        if (spvb_opcode_of(state->module, expression->type) == SpvOpTypeVector) {
            return spvb_opt_simplify_vector(state, expression);
        }
        return opt_global_of(state->opt, expression->type)->is_split
                   ? spvb_opt_construct(state, expression->type, expression->operands)
                   : 0;
    case SpvOpCopyLogical:
        return spvb_opt_copy_logically(state, expression->type, value);
    case SpvOpCopyObject:
        return (expression->marks & OPT_NON_UNIFORM) && value >= OPT_FIRST_NODE ? 0 : value;
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic:
        return fix_lane(state, expression);
    case SpvOpSelect:
        value = fold(state, expression);
        return value ? value : simplify_select(state, expression);
    default:
        return 0;
    }
}

static opt_value simplify(rebuilder *state, const opt_expression *expression)
{
    const uint32_t *operands = expression->operands.data;

    switch (expression->opcode) {
    case SpvOpIAdd:
    case SpvOpIMul:
    case SpvOpBitwiseXor:
        return join_constants(state, expression);
    case SpvOpBitwiseAnd:
    case SpvOpBitwiseOr:
    case SpvOpLogicalAnd:
    case SpvOpLogicalOr:
        return operands[0] == operands[1] ? as_result(state, expression->type, operands[0])
                                          : join_constants(state, expression);
    case SpvOpFAdd:
    case SpvOpFSub:
        return absorb_negation(state, expression);
    case SpvOpIEqual:
    case SpvOpINotEqual:
        return compare_select(state, expression);
    case SpvOpSNegate:
    case SpvOpFNegate:
    case SpvOpNot:
    case SpvOpLogicalNot:
        return simplify_negation(state, expression);
    case SpvOpBitcast:
        return simplify_bitcast(state, expression);
    case SpvOpExtInst:
        return simplify_extended(state, expression);
    default:
        return 0;
    }
}

opt_value spvb_opt_compute(rebuilder *state, const opt_expression *expression)
{
    opt_value value = 0;

    if (expression->marks & OPT_DECORATED) {
        return spvb_opt_number(state, expression);
    }
    if (spvb_opcode_effects(expression->opcode) & SPVB_FORWARDS_BITS) {
        value = move_parts(state, expression);
    } else if (!(value = fold(state, expression))) {
        bool is_binary = expression->operands.count == 2 && (expression->value_mask & 3) == 3;
        value = is_binary ? apply_identity(state, expression) : 0;
        value = value ? value : simplify(state, expression);
    }
    return value ? value : spvb_opt_number(state, expression);
}
