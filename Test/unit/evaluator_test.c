/* The evaluator of constants. */
#include "analysis/constants.h"
#include "analysis/elementary.h"
#include "builder/core/annotations.h"
#include "builder/core/instructions.h"
#include "harness/test.h"

#include <math.h>
#include <spirv/unified1/GLSL.std.450.h>
#include <spvb/spvb.h>
#include <stdlib.h>
#include <string.h>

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
        {SpvOpSDot, U + 32, {0xff02, 0xfe03}, I + 32, 8},
        {SpvOpUDot, U + 32, {0xff02, 0xfe03}, U + 32, 64776},
        {SpvOpSUDot, U + 32, {0xff02, 0xfe03}, I + 32, -248},
        {SpvOpUDotAccSat, U + 32, {2, 3, 4}, U + 32, 10},
        {SpvOpUDotAccSat, U + 32, {2, 3, -4}, U + 32, UINT32_MAX},
        {SpvOpSDotAccSat, I + 32, {2, 3, INT32_MAX - 1}, I + 32, INT32_MAX},
        {SpvOpSUDotAccSat, I + 32, {0xff, 3, INT32_MIN + 1}, I + 32, INT32_MIN},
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
        {SpvOpIsFinite, F + 16, {0x7c00}, BOOL, 0},
        {SpvOpIsNormal, F + 16, {0x0400}, BOOL, 1},
        {SpvOpSignBitSet, F + 16, {0x8000}, BOOL, 1},
        {SpvOpOrdered, F + 16, {0, 0x7e00}, BOOL, 0},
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
        {SpvOpFRem, F + 32, {0x3f800000, 0}, F + 32, 0},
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
        const char *lane =
            value.shape.kind == SPVB_FLOAT
                ? format_text("%.10g", spvb_float_value(value.lanes[i], value.shape.bits))
                : format_text("%lld", (long long)value.lanes[i]);
        text = format_text("%s%s%s", text, i ? " " : "", lane);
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

/* The scalar or vector whose lanes `text` lists, up to a comma or the end. */
static spvb_id parse_constant(uint32_t code, const char **text)
{
    spvb_constant value = {.shape = spvb_shape_of(m, scalar_type(code))};
    uint32_t count = 0;

    for (char *end = NULL; **text && **text != ','; *text = end) {
        double number = strtod(*text, &end);
        value.lanes[count++] =
            code > F ? spvb_float_bits(number, code - F) : (uint64_t)(int64_t)number;
    }
    *text += **text == ',';
    value.shape.lanes = count > 1 ? count : 0;
    return spvb_declare_constant(m, spvb_shape_type(m, value.shape), &value);
}

typedef struct call {
    uint32_t number; /* In GLSL.std.450, or an opcode, which is greater. */
    uint32_t from;
    const char *operands;
    uint32_t to;
    uint32_t lanes;
    const char *result;
} call;

static void check_calls(const call *calls, size_t count)
{
    for (const call *each = calls; each < calls + count; each++) {
        uint32_t words[5] = {spvb_import(m, SPVB_SET_GLSL), each->number};
        uint32_t length = 2;
        spvb_id type =
            spvb_shape_type(m, (spvb_shape){.scalar = scalar_type(each->to), .lanes = each->lanes});

        for (const char *text = each->operands; *text; length++) {
            bool is_exponent = each->number == GLSLstd450Ldexp && length == 3;
            words[length] = parse_constant(is_exponent ? I + 32 : each->from, &text);
        }
        const char *result =
            each->number < GLSLstd450Count
                ? lanes_of(SpvOpExtInst, type, (spvb_words){words, length})
                : lanes_of(each->number, type, (spvb_words){words + 2, length - 2});
        if (strcmp(result, each->result) != 0) {
            fail_test("instruction %u of %s gives %s, not %s", each->number, each->operands, result,
                      each->result);
        }
    }
}

/* A call whose operands and result have one scalar type. */
#define SAME(name, type, operands, lanes, result)                                                  \
    {                                                                                              \
        GLSLstd450##name, type, operands, type, lanes, result                                      \
    }

static void float_functions_are_exact_where_an_author_expects_it(void **state)
{
    (void)state;
    for (uint32_t f = F + 16; f <= F + 64; f += f - F) {
        const call calls[] = {
            SAME(Round, f, "0.25 -0.75 -0.25 inf", 4, "0 -1 -0 inf"),
            SAME(RoundEven, f, "0.5 1.5 -2.5 -3.5", 4, "0 2 -2 -4"),
            SAME(Trunc, f, "1.75 -1.75 -0.5", 3, "1 -1 -0"),
            SAME(Floor, f, "1.75 -1.25 -0 -inf", 4, "1 -2 -0 -inf"),
            SAME(Ceil, f, "1.25 -0.5 3", 3, "2 -0 3"),
            SAME(Fract, f, "1.25 -1.25 3", 3, "0.25 0.75 0"),
            SAME(FAbs, f, "-2 -0 3", 3, "2 0 3"),
            SAME(FSign, f, "-2 0 inf", 3, "-1 0 1"),
            SAME(FMin, f, "1 4 0, 2 3 -0", 3, "1 3 -0"),
            SAME(FMax, f, "1 4 -0, 2 3 0", 3, "2 4 0"),
            SAME(NMin, f, "nan 4, 2 nan", 2, "2 4"),
            SAME(NMax, f, "nan 4, 2 nan", 2, "2 4"),
            SAME(FClamp, f, "0 2 9, 1 1 1, 3 3 3", 3, "1 2 3"),
            SAME(NClamp, f, "nan 9, 1 1, 3 nan", 2, "1 9"),
            SAME(FMix, f, "2 2 2, 6 6 6, 0 0.25 1", 3, "2 3 6"),
            SAME(Step, f, "1 1 1, 0 1 2", 3, "0 1 1"),
            SAME(SmoothStep, f, "1 1 1, 5 5 5, 0 2 7", 3, "0 0.15625 1"),
            SAME(Fma, f, "2, 3, 4", 0, "10"),
            SAME(Ldexp, f, "3 3, 4 -1", 2, "48 1.5"),
            SAME(Sqrt, f, "4 0 -0 2.25", 4, "2 0 -0 1.5"),
            SAME(InverseSqrt, f, "16", 0, "0.25"),
            SAME(Pow, f, "2 3 9 0 7 10, 3 2 0.5 2 0 3", 6, "8 9 3 0 1 1000"),
            SAME(Exp2, f, "0 10 -3 -9999 9999", 5, "1 1024 0.125 0 inf"),
            SAME(Log2, f, "1 1024 0.125", 3, "0 10 -3"),
            SAME(Exp, f, "0", 0, "1"),
            SAME(Log, f, "1", 0, "0"),
            SAME(Sin, f, "0 -0", 2, "0 -0"),
            SAME(Cos, f, "0", 0, "1"),
            SAME(Acos, f, "1", 0, "0"),
            SAME(Tanh, f, "0 1000 -1000", 3, "0 1 -1"),
            SAME(Length, f, "3 -4", 0, "5"),
            SAME(Length, f, "-3", 0, "3"),
            SAME(Distance, f, "1 1, 4 5", 0, "5"),
            SAME(Cross, f, "1 2 3, 4 5 7", 3, "-1 5 -3"),
            SAME(Normalize, f, "3 -3 3 3", 4, "0.5 -0.5 0.5 0.5"),
            SAME(FaceForward, f, "1 2, 1 0, -1 0", 2, "1 2"),
            SAME(FaceForward, f, "1 2, 1 0, 0 1", 2, "-1 -2"),
            SAME(Reflect, f, "1 -2, 0 1", 2, "1 2"),
            SAME(Refract, f, "0 -1, 0 1, 0.5", 2, "0 -1"),
            SAME(Refract, f, "1 0, 0 1, 2", 2, "0 0"),
            {SpvOpDot, f, "1 2 3, 4 5 6", f, 0, "32"},
            {SpvOpFRem, f, "7.5 -7.5 7.5 6, 2 2 -2 2", f, 4, "1.5 -1.5 1.5 0"},
            {SpvOpFMod, f, "7.5 -7.5 7.5 6, 2 2 -2 2", f, 4, "1.5 0.5 -0.5 0"},
            {SpvOpVectorTimesScalar, f, "1 2, 3", f, 2, "3 6"},
        };
        check_calls(calls, SPVB_COUNT_OF(calls));
    }
}

static void integer_functions_fma_and_packing_are_known(void **state)
{
    static const call calls[] = {
        SAME(Fma, F + 32, "4097, 4097, -16785408", 0, "1"),
        SAME(SAbs, I + 8, "-3 3 -128", 3, "3 3 -128"),
        SAME(SSign, I + 64, "-3 0 3", 3, "-1 0 1"),
        SAME(SMin, U + 16, "65535 1, 1 2", 2, "65535 1"),
        SAME(UMin, I + 16, "-1 1, 1 2", 2, "1 1"),
        SAME(SMax, I + 32, "-1 3, 1 2", 2, "1 3"),
        SAME(UMax, I + 32, "-1 3, 1 2", 2, "-1 3"),
        SAME(SClamp, I + 32, "-9 0 9, -1 -1 -1, 1 1 1", 3, "-1 0 1"),
        SAME(UClamp, I + 32, "-9 0 2, 1 1 1, 3 3 3", 3, "3 1 2"),
        SAME(FindILsb, I + 32, "0 12 -2147483648", 3, "-1 2 31"),
        SAME(FindSMsb, I + 32, "0 -1 12 -13", 4, "-1 -1 3 3"),
        SAME(FindUMsb, I + 32, "0 -1 12", 3, "-1 31 3"),
        {GLSLstd450PackUnorm4x8, F + 32, "-1 0.5 7 0", U + 32, 0, "16744448"},
        {GLSLstd450PackSnorm4x8, F + 32, "-7 1 0 0", U + 32, 0, "32641"},
        {GLSLstd450PackUnorm2x16, F + 32, "1 0", U + 32, 0, "65535"},
        {GLSLstd450PackSnorm2x16, F + 32, "-1 0", U + 32, 0, "32769"},
        {GLSLstd450PackHalf2x16, F + 32, "1 2", U + 32, 0, "1073757184"},
        {GLSLstd450PackDouble2x32, U + 32, "0 0x3ff80000", F + 64, 0, "1.5"},
        {GLSLstd450UnpackUnorm4x8, U + 32, "0xff00", F + 32, 4, "0 1 0 0"},
        {GLSLstd450UnpackSnorm4x8, U + 32, "0x817f80", F + 32, 4, "-1 1 -1 0"},
        {GLSLstd450UnpackUnorm2x16, I + 32, "-65536", F + 32, 2, "0 1"},
        {GLSLstd450UnpackSnorm2x16, U + 32, "0x7fff8000", F + 32, 2, "-1 1"},
        {GLSLstd450UnpackHalf2x16, U + 32, "0xc0003c00", F + 32, 2, "1 -2"},
        {GLSLstd450UnpackDouble2x32, F + 64, "1.5", U + 32, 2, "0 1073217536"},
        {SpvOpSDot, I + 16, "-300 2, 300 3", I + 32, 0, "-89994"},
    };

    (void)state;
    check_calls(calls, SPVB_COUNT_OF(calls));
}

#define UNKNOWN(name, operands) SAME(name, F + 32, operands, 0, "?")

static void functions_are_not_known_outside_their_domains(void **state)
{
    static const call calls[] = {
        UNKNOWN(Pow, "-2, 2"),
        UNKNOWN(Pow, "0, 0"),
        UNKNOWN(Log, "0"),
        UNKNOWN(Log2, "-1"),
        UNKNOWN(Sqrt, "-1"),
        UNKNOWN(InverseSqrt, "0"),
        UNKNOWN(Asin, "1.5"),
        UNKNOWN(Acos, "-1.5"),
        UNKNOWN(Acosh, "-2"),
        UNKNOWN(Atanh, "1"),
        UNKNOWN(Atanh, "-1"),
        UNKNOWN(Atanh, "-3"),
        UNKNOWN(Atan2, "0, 0"),
        UNKNOWN(Sin, "5000"),
        UNKNOWN(Cos, "inf"),
        UNKNOWN(Round, "2.5"),
        UNKNOWN(Fract, "-1e-20"),
        UNKNOWN(FMin, "nan, 1"),
        UNKNOWN(NMin, "nan, nan"),
        UNKNOWN(FSign, "nan"),
        UNKNOWN(Step, "1, nan"),
        UNKNOWN(FClamp, "1, 3, 2"),
        UNKNOWN(NClamp, "1, 3, 2"),
        UNKNOWN(SmoothStep, "1, 1, 2"),
        UNKNOWN(Ldexp, "0.001, 129"),
        UNKNOWN(Ldexp, "4, 127"),
        UNKNOWN(Ldexp, "1e30, -127"),
        UNKNOWN(Exp2, "-130"),
        UNKNOWN(Floor, "-1e-40"),
        UNKNOWN(Normalize, "0"),
        UNKNOWN(Length, "1e30 1"),
        UNKNOWN(Length, "1e-20 0"),
        UNKNOWN(Modf, "1, 1"),
        SAME(SClamp, I + 32, "0, 1, -1", 0, "?"),
        {SpvOpFMod, F + 32, "1, 0.1", F + 32, 0, "?"},
        {SpvOpFRem, F + 32, "1e20, 3", F + 32, 0, "?"},
        {GLSLstd450PackHalf2x16, F + 32, "1e-6 0", U + 32, 0, "?"},
        {GLSLstd450PackUnorm2x16, F + 32, "nan 0", U + 32, 0, "?"},
        {GLSLstd450UnpackHalf2x16, U + 32, "1", F + 32, 2, "?"},
    };

    (void)state;
    check_calls(calls, SPVB_COUNT_OF(calls));
}

static uint64_t next_random(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return *seed ^ *seed >> 32;
}

/* Of either sign, and between 2^-range and 2^range. */
static double random_double(uint64_t *seed, int range)
{
    uint64_t bits = next_random(seed);
    int exponent = (int)(next_random(seed) % (unsigned)(2 * range)) - range;

    return ldexp(1 + (double)(bits >> 12) * 0x1p-52, exponent) * (bits & 1 ? -1 : 1);
}

static void exact_functions_of_doubles_agree_with_libm(void **state)
{
    uint64_t seed = 1;

    (void)state;
    for (int i = 0; i < 20000; i++) {
        double wide = fabs(random_double(&seed, 1022));
        double a = random_double(&seed, 60);
        double b = random_double(&seed, 60);
        double c = i % 2 ? -a * b : random_double(&seed, 60);

        assert_true(spvb_sqrt(wide) == sqrt(wide));
        assert_true(spvb_trunc(a) == trunc(a));
        assert_true(spvb_floor(a) == floor(a));
        assert_true(spvb_round_even(a) == nearbyint(a));
        assert_true(spvb_fma(a, b, c) == fma(a, b, c));
    }
}

static double inverse_sqrt(double x)
{
    return 1 / sqrt(x);
}

static double radians(double x)
{
    return x * atan(1) / 45;
}

static double degrees(double x)
{
    return x * 45 / atan(1);
}

/* It must be known, and the nearest float or very nearly so, unless there is a reason. */
static void check_against(uint32_t number, double x, double y, double expected)
{
    uint32_t words[] = {spvb_import(m, SPVB_SET_GLSL), number, 0, 0};
    bool is_large_angle = number >= GLSLstd450Sin && number <= GLSLstd450Tan && fabs(x) > 1024;
    bool is_undefined = isnan(expected) || (number == GLSLstd450Pow && x < 0);
    spvb_constant value = {0};

    words[2] = scalar(F + 32, (int64_t)spvb_float_bits(x, 32));
    words[3] = scalar(F + 32, (int64_t)spvb_float_bits(y, 32));
    bool is_known = spvb_evaluate(&evaluator, SpvOpExtInst, scalar_type(F + 32),
                                  (spvb_words){words, 4}, &value);
    double found = spvb_float_value(value.lanes[0], 32);
    bool is_near =
        found == (float)(expected * (1 - 1e-11)) || found == (float)(expected * (1 + 1e-11));

    if (is_large_angle || is_undefined || fpclassify((float)expected) == FP_SUBNORMAL
            ? is_known
            : !is_known || !is_near) {
        fail_test("instruction %u of %a, %a gives %a, not %a, known: %d", number, x, y, found,
                  expected, is_known);
    }
}

static void elementary_functions_agree_with_libm(void **state)
{
    static const struct {
        uint32_t number;
        double (*reference)(double);
    } functions[] = {
        {GLSLstd450Sin, sin},         {GLSLstd450Cos, cos},
        {GLSLstd450Tan, tan},         {GLSLstd450Asin, asin},
        {GLSLstd450Acos, acos},       {GLSLstd450Atan, atan},
        {GLSLstd450Sinh, sinh},       {GLSLstd450Cosh, cosh},
        {GLSLstd450Tanh, tanh},       {GLSLstd450Asinh, asinh},
        {GLSLstd450Acosh, acosh},     {GLSLstd450Atanh, atanh},
        {GLSLstd450Exp, exp},         {GLSLstd450Exp2, exp2},
        {GLSLstd450Log, log},         {GLSLstd450Log2, log2},
        {GLSLstd450Sqrt, sqrt},       {GLSLstd450InverseSqrt, inverse_sqrt},
        {GLSLstd450Radians, radians}, {GLSLstd450Degrees, degrees},
    };
    uint64_t seed = 2;

    (void)state;
    for (int i = 0; i < 20000; i++) {
        double x = (float)random_double(&seed, i % 3 == 0 ? 126 : i % 3 == 1 ? 11 : 2);
        double y = (float)random_double(&seed, 6);

        for (size_t j = 0; j < SPVB_COUNT_OF(functions); j++) {
            check_against(functions[j].number, x, 0, functions[j].reference(x));
        }
        check_against(GLSLstd450Pow, x, y, pow(x, y));
        check_against(GLSLstd450Atan2, x, y, atan2(x, y));
    }
}

static spvb_id random_constant(uint64_t *seed)
{
    static const uint32_t types[] = {BOOL,   U + 1,  I + 8,  U + 24, U + 32, I + 32,
                                     I + 64, F + 16, F + 32, F + 32, F + 64};
    static const uint32_t lane_counts[] = {0, 0, 0, 2, 3, 4, 16};
    static const uint64_t extremes[] = {0,      1,          UINT64_MAX,        INT64_MAX,
                                        0x7c00, 0x7f800000, 0x7fe0000000000000};
    spvb_constant value = {
        .shape = spvb_shape_of(m, scalar_type(types[next_random(seed) % SPVB_COUNT_OF(types)]))};

    value.shape.lanes = lane_counts[next_random(seed) % SPVB_COUNT_OF(lane_counts)];
    for (uint32_t i = 0; i < SPVB_CONSTANT_LANES; i++) {
        uint64_t pick = next_random(seed) % (2 * SPVB_COUNT_OF(extremes));
        value.lanes[i] = pick < SPVB_COUNT_OF(extremes) ? extremes[pick] : next_random(seed);
    }
    return spvb_declare_constant(m, spvb_shape_type(m, value.shape), &value);
}

/* Most of these are ill typed. The sanitizers' build finds the most here. */
static void any_operands_give_a_value_that_can_be_declared_or_none(void **state)
{
    uint64_t seed = 3;
    uint32_t known_count = 0;
    spvb_id pool[500];

    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(pool); i++) {
        pool[i] = random_constant(&seed);
    }
    for (uint32_t i = 0; i < 400000; i++) {
        uint32_t words[7] = {spvb_import(m, SPVB_SET_GLSL), i / 2 % (GLSLstd450Count + 1)};
        SpvOp opcode = i % 16 ? i / 2 % (SpvOpBitCount + 2) : SpvOpSDot + i / 16 % 7;
        size_t count = next_random(&seed) % 5;
        spvb_constant value;
        spvb_constant again;

        for (size_t j = 2; j < SPVB_COUNT_OF(words); j++) {
            bool repeats = j > 2 && next_random(&seed) % 3;
            words[j] = repeats ? words[j - 1] : pool[next_random(&seed) % SPVB_COUNT_OF(pool)];
        }
        spvb_id type = spvb_value_type(m, words[6]);
        if (i % 2
                ? spvb_evaluate(&evaluator, SpvOpExtInst, type, (spvb_words){words, count + 2},
                                &value)
                : spvb_evaluate(&evaluator, opcode, type, (spvb_words){words + 2, count}, &value)) {
            assert_true(spvb_value_of(&evaluator, spvb_declare_constant(m, type, &value), &again));
            for (uint32_t j = 0; j < spvb_lane_count(value.shape); j++) {
                assert_int_equal(again.lanes[j], value.lanes[j]);
            }
            known_count++;
        }
    }
    assert_true(known_count > 10000);
    /* Plain constants are read where they are. */
    assert_int_equal(evaluator.values.count, 0);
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
        cmocka_unit_test_setup_teardown(float_functions_are_exact_where_an_author_expects_it, start,
                                        finish),
        cmocka_unit_test_setup_teardown(integer_functions_fma_and_packing_are_known, start, finish),
        cmocka_unit_test_setup_teardown(functions_are_not_known_outside_their_domains, start,
                                        finish),
        cmocka_unit_test_setup_teardown(exact_functions_of_doubles_agree_with_libm, start, finish),
        cmocka_unit_test_setup_teardown(elementary_functions_agree_with_libm, start, finish),
        cmocka_unit_test_setup_teardown(any_operands_give_a_value_that_can_be_declared_or_none,
                                        start, finish),
        cmocka_unit_test_setup_teardown(halves_round_to_even, start, finish),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
