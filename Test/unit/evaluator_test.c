/* The evaluator of constants. */
#include "analysis/constants.h"
#include "builder/core/annotations.h"
#include "builder/core/instructions.h"
#include "harness/test.h"

#include <math.h>
#include <spvb/spvb.h>

static spvb_module *m;
static spvb_evaluator evaluator;

static int start(void **state)
{
    (void)state;
    m = spvb_module_create(NULL);
    evaluator = (spvb_evaluator){.module = m, .arena = test_arena()};
    return 0;
}

static int finish(void **state)
{
    spvb_status status = spvb_error(m);

    (void)state;
    spvb_module_destroy(m);
    return status != SPVB_OK;
}

/* A scalar type: a width, plus I for signed or F for float. */
enum {
    BOOL = 0,
    U = 0,
    I = 100,
    F = 200,
};

static spvb_id scalar_type(uint32_t code)
{
    if (code == BOOL) {
        return spvb_type_bool(m);
    }
    return code > F ? spvb_type_float(m, code - F)
                    : spvb_declare(m, SpvOpTypeInt, SPVB_NO_ID, SPVB_WORDS(code % I, code > I));
}

static spvb_id scalar(uint32_t code, int64_t bits)
{
    return spvb_scalar_constant(m, scalar_type(code), (uint64_t)bits);
}

static spvb_id vector(uint32_t code, spvb_words lanes)
{
    spvb_id parts[SPVB_CONSTANT_LANES + 1];

    for (size_t i = 0; i < lanes.count; i++) {
        parts[i] = scalar(code, lanes.data[i]);
    }
    spvb_id type = spvb_type_vector(m, scalar_type(code), (uint32_t)lanes.count);
    return spvb_construct(m, type, parts, lanes.count);
}

typedef struct example {
    SpvOp opcode;
    uint32_t from;
    int64_t operands[4]; /* An instruction ignores those that it has no use for. */
    uint32_t to;
    int64_t result;
} example;

static bool evaluate_example(const example *each, spvb_constant *value)
{
    spvb_id operands[4];

    for (size_t i = 0; i < 4; i++) {
        operands[i] = scalar(each->from, each->operands[i]);
    }
    return spvb_evaluate(&evaluator, each->opcode, scalar_type(each->to), (spvb_words){operands, 4},
                         value);
}

static void check_examples(const example *examples, size_t count, bool are_known)
{
    for (size_t i = 0; i < count; i++) {
        spvb_constant value;
        bool is_known = evaluate_example(&examples[i], &value);

        if (is_known != are_known || (is_known && (int64_t)value.lanes[0] != examples[i].result)) {
            fail_test("example %zu, %s, gives %#llx, known: %d", i,
                      spvb_opcode_name(examples[i].opcode).text, (unsigned long long)value.lanes[0],
                      is_known);
        }
    }
}

static void integers_wrap_and_are_read_as_the_opcode_says(void **state)
{
    static const example examples[] = {
        {SpvOpIAdd, U + 8, {200, 100}, U + 8, 44},
        {SpvOpIAdd, I + 8, {100, 100}, I + 8, -56},
        {SpvOpIAdd, U + 5, {30, 3}, U + 5, 1},
        {SpvOpISub, U + 16, {0, 1}, U + 16, 65535},
        {SpvOpIMul, I + 64, {INT64_MAX, 2}, I + 64, -2},
        {SpvOpSNegate, I + 32, {INT32_MIN}, I + 32, INT32_MIN},
        {SpvOpSNegate, U + 8, {1}, U + 8, 255},
        {SpvOpUDiv, I + 8, {-2, 2}, U + 8, 127},
        {SpvOpSDiv, U + 8, {249, 2}, I + 8, -3},
        {SpvOpUMod, U + 64, {-1, 10}, U + 64, 5},
        {SpvOpSRem, I + 32, {-7, 3}, I + 32, -1},
        {SpvOpSMod, I + 32, {-7, 3}, I + 32, 2},
        {SpvOpSMod, I + 32, {7, -3}, I + 32, -2},
        {SpvOpSMod, I + 32, {-6, 3}, I + 32, 0},
        {SpvOpShiftLeftLogical, U + 64, {3, 63}, U + 64, INT64_MIN},
        {SpvOpShiftRightLogical, I + 16, {-1, 12}, I + 16, 15},
        {SpvOpShiftRightArithmetic, U + 16, {0x8000, 12}, U + 16, 0xfff8},
        {SpvOpBitwiseAnd, U + 32, {12, 10}, U + 32, 8},
        {SpvOpBitwiseOr, U + 32, {12, 10}, U + 32, 14},
        {SpvOpBitwiseXor, U + 32, {12, 10}, U + 32, 6},
        {SpvOpNot, U + 8, {1}, U + 8, 254},
        {SpvOpBitFieldInsert, U + 32, {0xffff, 0x15, 4, 4}, U + 32, 0xff5f},
        {SpvOpBitFieldInsert, U + 64, {1, -2, 0, 64}, U + 64, -2},
        {SpvOpBitFieldInsert, U + 64, {1, -2, 64, 0}, U + 64, 1},
        {SpvOpBitFieldSExtract, U + 32, {0xe0, 4, 4}, I + 32, -2},
        {SpvOpBitFieldUExtract, I + 32, {-1, 28, 4}, I + 32, 15},
        {SpvOpBitFieldSExtract, I + 32, {-1, 32, 0}, I + 32, 0},
        {SpvOpBitReverse, U + 16, {6}, U + 16, 0x6000},
        {SpvOpBitCount, I + 16, {-2}, U + 32, 15},
        {SpvOpUConvert, I + 8, {-1}, U + 32, 255},
        {SpvOpSConvert, U + 8, {255}, I + 64, -1},
        {SpvOpSConvert, I + 32, {0x180}, I + 8, -128},
        {SpvOpLogicalAnd, BOOL, {1, 0}, BOOL, 0},
        {SpvOpLogicalOr, BOOL, {1, 0}, BOOL, 1},
        {SpvOpLogicalEqual, BOOL, {0, 0}, BOOL, 1},
        {SpvOpLogicalNotEqual, BOOL, {1, 1}, BOOL, 0},
        {SpvOpLogicalNot, BOOL, {1}, BOOL, 0},
    };

    (void)state;
    check_examples(examples, SPVB_COUNT_OF(examples), true);
}

static void floats_round_once_to_their_width(void **state)
{
    static const example examples[] = {
        /* 2048 + 1 and 2048 + 3 are ties. */
        {SpvOpFAdd, F + 16, {0x6800, 0x3c00}, F + 16, 0x6800},
        {SpvOpFAdd, F + 16, {0x6800, 0x4200}, F + 16, 0x6802},
        {SpvOpFSub, F + 32, {0x3f800000, 0x40000000}, F + 32, 0xbf800000},
        {SpvOpFMul, F + 16, {0x7bff, 0x4000}, F + 16, 0x7c00},
        {SpvOpFDiv, F + 32, {0x3f800000, 0x40400000}, F + 32, 0x3eaaaaab},
        {SpvOpFDiv, F + 64, {0x3ff0000000000000, 0x4008000000000000}, F + 64, 0x3fd5555555555555},
        {SpvOpVectorTimesScalar, F + 16, {0x4000, 0x4200}, F + 16, 0x4600},
        {SpvOpFNegate, F + 32, {0}, F + 32, 0x80000000},
        {SpvOpFConvert, F + 64, {0x3fd5555555555555}, F + 16, 0x3555},
        {SpvOpQuantizeToF16, F + 32, {0x3f800001}, F + 32, 0x3f800000},
        {SpvOpConvertFToS, F + 16, {0xd807}, I + 8, -128},
        {SpvOpConvertFToS, F + 32, {0xdf000000}, I + 64, INT64_MIN},
        {SpvOpConvertFToU, F + 32, {0xbf000000}, U + 32, 0},
        {SpvOpConvertFToU, F + 32, {0x5f000000}, U + 64, INT64_MIN},
        {SpvOpConvertSToF, U + 8, {255}, F + 32, 0xbf800000},
        /* By way of a double, this would be a tie, and round down. */
        {SpvOpConvertUToF, U + 64, {0x4000004000000001}, F + 32, 0x5e800001},
        {SpvOpIsNan, F + 16, {0x7c01}, BOOL, 1},
        {SpvOpIsNan, F + 16, {0x7c00}, BOOL, 0},
        {SpvOpIsInf, F + 32, {0xff800000}, BOOL, 1},
        {SpvOpIsInf, F + 32, {0x7f7fffff}, BOOL, 0},
        {SpvOpBitcast, F + 32, {0x7f800001}, U + 32, 0x7f800001},
    };

    (void)state;
    check_examples(examples, SPVB_COUNT_OF(examples), true);
}

static void what_is_undefined_or_up_to_the_device_is_not_known(void **state)
{
    static const example examples[] = {
        {SpvOpUDiv, U + 32, {1, 0}, U + 32, 0},
        {SpvOpSMod, I + 32, {1, 0}, I + 32, 0},
        {SpvOpSDiv, I + 8, {-128, -1}, I + 8, 0},
        {SpvOpSRem, I + 64, {INT64_MIN, -1}, I + 64, 0},
        {SpvOpShiftLeftLogical, U + 16, {1, 16}, U + 16, 0},
        {SpvOpShiftRightArithmetic, I + 32, {1, -1}, I + 32, 0},
        {SpvOpBitFieldUExtract, U + 32, {1, 29, 4}, U + 32, 0},
        {SpvOpConvertFToS, F + 16, {0xd808}, I + 8, 0},
        {SpvOpConvertFToS, F + 32, {0x4f000000}, I + 32, 0},
        {SpvOpConvertFToU, F + 32, {0xbf800000}, U + 32, 0},
        {SpvOpConvertFToU, F + 32, {0x7fc00000}, U + 32, 0},
        {SpvOpFDiv, F + 32, {0x3f800000, 0}, F + 32, 0},
        {SpvOpFSub, F + 16, {0x7c00, 0x7c00}, F + 16, 0},
        {SpvOpFMul, F + 16, {0x0400, 0x3800}, F + 16, 0},
        {SpvOpFOrdEqual, F + 64, {0, 1}, BOOL, 0},
        {SpvOpQuantizeToF16, F + 32, {0x38000000}, F + 32, 0},
        {SpvOpFRem, F + 32, {0x3f800000, 0x3f800000}, F + 32, 0},
        {SpvOpUndef, U + 32, {0}, U + 32, 0},
        /* These are ill typed. */
        {SpvOpIAdd, F + 32, {0, 0}, U + 32, 0},
        {SpvOpFAdd, F + 32, {0, 0}, BOOL, 0},
        {SpvOpBitcast, U + 32, {0}, U + 64, 0},
    };

    (void)state;
    check_examples(examples, SPVB_COUNT_OF(examples), false);
}

/* Each group of opcodes follows the grammar's order, and `truths` has a digit for each. */
static void check_comparisons(SpvOp first, uint32_t type, int64_t a, int64_t b, const char *truths)
{
    for (uint32_t i = 0; truths[i]; i++) {
        check_examples(&(example){first + i, type, {a, b}, BOOL, truths[i] - '0'}, 1, true);
    }
}

static void every_comparison_meets_every_outcome(void **state)
{
    (void)state;
    /* ==, !=, then unsigned and signed >, >=, <, <=. */
    check_comparisons(SpvOpIEqual, I + 8, 5, 5, "1000110011");
    check_comparisons(SpvOpIEqual, I + 8, -1, 5, "0110100101");
    check_comparisons(SpvOpIEqual, U + 64, 5, -1, "0101011010");
    /* Ordered and unordered ==, !=, <, >, <=, >=. */
    check_comparisons(SpvOpFOrdEqual, F + 16, 0x0000, 0x8000, "110000001111");
    check_comparisons(SpvOpFOrdEqual, F + 16, 0xbc00, 0x3c00, "001111001100");
    check_comparisons(SpvOpFOrdEqual, F + 16, 0x7c00, 0x3c00, "001100110011");
    check_comparisons(SpvOpFOrdEqual, F + 16, 0x7e00, 0x3c00, "010101010101");
}

static void rounding_that_is_not_to_nearest_is_not_known(void **state)
{
    spvb_id value = scalar(F + 32, 0x3f800001);
    spvb_id half = scalar_type(F + 16);
    spvb_id narrowed = spvb_declare(m, SpvOpSpecConstantOp, half, SPVB_WORDS(SpvOpFConvert, value));
    spvb_constant result;

    (void)state;
    spvb_add_decoration(m, narrowed, SPVB_NO_MEMBER, SpvDecorationFPRoundingMode,
                        SpvFPRoundingModeRTP);
    assert_false(spvb_value_of(&evaluator, narrowed, &result));
    assert_true(spvb_evaluate(&evaluator, SpvOpFConvert, half, SPVB_WORDS(value), &result));
    spvb_declare(m, SpvOpExecutionMode, SPVB_NO_ID,
                 SPVB_WORDS(value, SpvExecutionModeRoundingModeRTZ, 16));
    evaluator = (spvb_evaluator){.module = m, .arena = test_arena()};
    assert_false(spvb_evaluate(&evaluator, SpvOpFConvert, half, SPVB_WORDS(value), &result));
}

/* The lanes, in decimal, or "?". */
static const char *lanes_of(SpvOp opcode, spvb_id type, spvb_words operands)
{
    spvb_constant value;
    const char *text = "";

    if (!spvb_evaluate(&evaluator, opcode, type, operands, &value)) {
        return "?";
    }
    for (uint32_t i = 0; i < spvb_lane_count(value.shape); i++) {
        text = format_text("%s%s%lld", text, i ? " " : "", (long long)value.lanes[i]);
    }
    return text;
}

#define ASSERT_LANES(expected, opcode, type, ...)                                                  \
    assert_string_equal(lanes_of(SpvOp##opcode, type, SPVB_WORDS(__VA_ARGS__)), expected)

static void vectors_are_computed_and_taken_apart(void **state)
{
    spvb_id byte = scalar_type(U + 8);
    spvb_id boolean = scalar_type(BOOL);
    spvb_id pair = vector(U + 8, SPVB_WORDS(1, 2));
    spvb_id triple = vector(U + 8, SPVB_WORDS(3, 0, 5));
    spvb_id mask = vector(BOOL, SPVB_WORDS(1, 0));
    spvb_id v2 = spvb_value_type(m, pair);
    spvb_id v3 = spvb_value_type(m, triple);
    spvb_id null = spvb_constant_null(m, v2);
    spvb_id one = scalar(U + 8, 1);
    spvb_id nine = scalar(U + 8, 9);

    (void)state;
    ASSERT_LANES("9 0 25", IMul, v3, triple, triple);
    ASSERT_LANES("?", UDiv, v3, triple, triple);
    ASSERT_LANES("?", IAdd, v3, triple, pair);
    ASSERT_LANES("?", IAdd, v3, triple);
    ASSERT_LANES("9 1 2", CompositeConstruct, v3, nine, pair);
    ASSERT_LANES("?", CompositeConstruct, v3, pair, pair);
    ASSERT_LANES("?", CompositeConstruct, v3, pair);
    ASSERT_LANES("9 9 9", CompositeConstructReplicateEXT, v3, nine);
    ASSERT_LANES("5", CompositeExtract, byte, triple, 2);
    ASSERT_LANES("?", CompositeExtract, byte, triple, 3);
    ASSERT_LANES("3 9 5", CompositeInsert, v3, nine, triple, 1);
    ASSERT_LANES("2", VectorExtractDynamic, byte, pair, one);
    ASSERT_LANES("1 9", VectorInsertDynamic, v2, pair, nine, one);
    ASSERT_LANES("?", VectorInsertDynamic, v2, pair, one, nine);
    ASSERT_LANES("5 2", VectorShuffle, v2, pair, triple, 4, 1);
    ASSERT_LANES("?", VectorShuffle, v2, pair, triple, 4, UINT32_MAX);
    ASSERT_LANES("1 0", Select, v2, mask, pair, null);
    ASSERT_LANES("1", Any, boolean, mask);
    ASSERT_LANES("0", All, boolean, mask);
    ASSERT_LANES("513", Bitcast, scalar_type(U + 16), pair);
    ASSERT_LANES("254 255", Bitcast, v2, scalar(I + 16, -2));

    spvb_id array = spvb_construct(m, spvb_type_array(m, v2, 2), (spvb_id[]){null, pair}, 2);
    ASSERT_LANES("2", CompositeExtract, byte, array, 1, 1);
    ASSERT_LANES("1 2", CompositeExtract, v2, array, 1);
    ASSERT_LANES("0", CompositeExtract, byte, spvb_constant_null(m, spvb_value_type(m, array)), 1,
                 1);

    spvb_id wide = vector(U + 8, (spvb_words){(uint32_t[SPVB_CONSTANT_LANES + 1]){0}, 17});
    ASSERT_LANES("?", CompositeExtract, byte, wide, 0);
}

/* Each link names the one before twice, so only a memo keeps this from being exponential. */
static void a_long_specialized_expression_is_known_only_by_its_defaults(void **state)
{
    spvb_id flag = spvb_spec_constant(m, 0, scalar(BOOL, 1));
    spvb_id step = spvb_spec_constant(m, 1, scalar(I + 64, -3));
    spvb_id sum = spvb_select(m, flag, step, scalar(I + 64, 0));
    spvb_constant value;

    (void)state;
    for (int i = 1; i < 50000; i++) {
        sum = spvb_add(m, spvb_and(m, sum, sum), step);
    }
    assert_false(spvb_value_of(&evaluator, flag, &value));
    assert_false(spvb_value_of(&evaluator, sum, &value));
    evaluator = (spvb_evaluator){.module = m, .arena = test_arena(), .takes_defaults = true};
    assert_true(spvb_value_of(&evaluator, sum, &value));
    assert_int_equal(value.lanes[0], -150000);
}

static void a_constant_that_names_itself_is_not_known(void **state)
{
    spvb_id type = scalar_type(U + 32);
    spvb_id cycle = spvb_declare(m, SpvOpSpecConstantOp, type, SPVB_WORDS(SpvOpNot, type));
    spvb_constant value;

    (void)state;
    spvb_lookup(m, cycle)->operands[1] = cycle;
    assert_false(spvb_value_of(&evaluator, cycle, &value));
}

static void halves_round_to_even(void **state)
{
    (void)state;
    const struct {
        double value;
        uint16_t bits;
    } cases[] = {
        {1.0, 0x3c00},       {-0.0, 0x8000},      {65504.0, 0x7bff},    {65519.9, 0x7bff},
        {65520.0, 0x7c00},   {0x1.002p0, 0x3c00}, {0x1.006p0, 0x3c02},  {0x1.0021p0, 0x3c01},
        {0x1p-24, 0x0001},   {0x1p-25, 0x0000},   {0x1.01p-25, 0x0001}, {0x1.ffcp-15, 0x0400},
        {-INFINITY, 0xfc00}, {NAN, 0x7e00},
    };

    for (size_t i = 0; i < SPVB_COUNT_OF(cases); i++) {
        assert_int_equal(spvb_float_bits(cases[i].value, 16), cases[i].bits);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(integers_wrap_and_are_read_as_the_opcode_says, start,
                                        finish),
        cmocka_unit_test_setup_teardown(floats_round_once_to_their_width, start, finish),
        cmocka_unit_test_setup_teardown(what_is_undefined_or_up_to_the_device_is_not_known, start,
                                        finish),
        cmocka_unit_test_setup_teardown(every_comparison_meets_every_outcome, start, finish),
        cmocka_unit_test_setup_teardown(rounding_that_is_not_to_nearest_is_not_known, start,
                                        finish),
        cmocka_unit_test_setup_teardown(vectors_are_computed_and_taken_apart, start, finish),
        cmocka_unit_test_setup_teardown(a_long_specialized_expression_is_known_only_by_its_defaults,
                                        start, finish),
        cmocka_unit_test_setup_teardown(a_constant_that_names_itself_is_not_known, start, finish),
        cmocka_unit_test_setup_teardown(halves_round_to_even, start, finish),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
