/* A row for each operation that can be evaluated, and the rules that the rows name.
 *
 * Integers are computed in 64 bits and then cut to their width. Floats are computed as doubles and
 * then rounded to their width. For +, -, * and / that rounds twice and is still right, because a
 * double has more than twice the digits of a narrower float. */
#include "analysis/arithmetic.h"

#include "analysis/formulas.h"
#include "analysis/packing.h"

#include <spirv/unified1/GLSL.std.450.h>

typedef enum rule {
    /* A comparison is the set of the outcomes that make it true. */
    LESS = 1 << 0,
    EQUAL = 1 << 1,
    GREATER = 1 << 2,
    UNORDERED = 1 << 3,

    CONVERT = 1 << 4,
    NEGATE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    MODULO,

    /* Only of floats. */
    QUANTIZE,
    IS_NAN,
    IS_INFINITE,
    IS_FINITE,
    IS_NORMAL,
    HAS_SIGN_BIT,
    FORMULA, /* formulas.c has it, by the row's number. */
    SCALE,   /* The same, with an integer as the second operand. */

    /* Only of integers and bools. */
    ABSOLUTE,
    SIGN,
    MINIMUM,
    MAXIMUM,
    CLAMP,
    AND,
    OR,
    XOR,
    NOT,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    INSERT_FIELD,
    EXTRACT_FIELD,
    REVERSE_BITS,
    COUNT_BITS,
    LOWEST_BIT,
    HIGHEST_BIT,

    /* From here on they are not lane-wise. */
    MEASURE,  /* A scalar from vectors of floats. */
    GEOMETRY, /* A vector from them. */
    INTEGER_DOT,
    PACK,
    UNPACK,
    BITCAST,
} rule;

/* Each table is indexed by the number, less that of its first row. */
#define CORE(name, ...) [SpvOp##name - SpvOpConvertFToU] = {SpvOp##name, __VA_ARGS__}
#define DOT(name, ...) [SpvOp##name - SpvOpSDot] = {SpvOp##name, __VA_ARGS__}
#define GLSL(name, ...) [GLSLstd450##name - GLSLstd450Round] = {GLSLstd450##name, __VA_ARGS__}

enum {
    B = SPVB_BOOL,
    S = SPVB_SIGNED,
    U = SPVB_UNSIGNED,
    F = SPVB_FLOAT,
};

static const spvb_arithmetic core_rows[] = {
    CORE(ConvertFToU, 1, F, U, CONVERT),
    CORE(ConvertFToS, 1, F, S, CONVERT),
    CORE(ConvertSToF, 1, S, F, CONVERT),
    CORE(ConvertUToF, 1, U, F, CONVERT),
    CORE(UConvert, 1, U, U, CONVERT),
    CORE(SConvert, 1, S, S, CONVERT),
    CORE(FConvert, 1, F, F, CONVERT),
    CORE(QuantizeToF16, 1, F, F, QUANTIZE),
    CORE(SNegate, 1, S, S, NEGATE),
    CORE(FNegate, 1, F, F, NEGATE),
    CORE(IAdd, 2, U, U, ADD),
    CORE(FAdd, 2, F, F, ADD),
    CORE(ISub, 2, U, U, SUBTRACT),
    CORE(FSub, 2, F, F, SUBTRACT),
    CORE(IMul, 2, U, U, MULTIPLY),
    CORE(FMul, 2, F, F, MULTIPLY),
    CORE(UDiv, 2, U, U, DIVIDE),
    CORE(SDiv, 2, S, S, DIVIDE),
    CORE(FDiv, 2, F, F, DIVIDE),
    CORE(UMod, 2, U, U, REMAINDER),
    CORE(SRem, 2, S, S, REMAINDER),
    CORE(SMod, 2, S, S, MODULO),
    CORE(FRem, 2, F, F, REMAINDER),
    CORE(FMod, 2, F, F, MODULO),
    CORE(VectorTimesScalar, 2, F, F, MULTIPLY),
    CORE(Dot, 2, F, F, MEASURE),
    CORE(IsNan, 1, F, B, IS_NAN),
    CORE(IsInf, 1, F, B, IS_INFINITE),
    CORE(IsFinite, 1, F, B, IS_FINITE),
    CORE(IsNormal, 1, F, B, IS_NORMAL),
    CORE(SignBitSet, 1, F, B, HAS_SIGN_BIT),
    CORE(LessOrGreater, 2, F, B, LESS | GREATER),
    CORE(Ordered, 2, F, B, LESS | EQUAL | GREATER),
    CORE(Unordered, 2, F, B, UNORDERED),
    CORE(LogicalEqual, 2, B, B, EQUAL),
    CORE(LogicalNotEqual, 2, B, B, XOR),
    CORE(LogicalOr, 2, B, B, OR),
    CORE(LogicalAnd, 2, B, B, AND),
    CORE(LogicalNot, 1, B, B, NOT),
    CORE(IEqual, 2, U, B, EQUAL),
    CORE(INotEqual, 2, U, B, LESS | GREATER),
    CORE(UGreaterThan, 2, U, B, GREATER),
    CORE(SGreaterThan, 2, S, B, GREATER),
    CORE(UGreaterThanEqual, 2, U, B, GREATER | EQUAL),
    CORE(SGreaterThanEqual, 2, S, B, GREATER | EQUAL),
    CORE(ULessThan, 2, U, B, LESS),
    CORE(SLessThan, 2, S, B, LESS),
    CORE(ULessThanEqual, 2, U, B, LESS | EQUAL),
    CORE(SLessThanEqual, 2, S, B, LESS | EQUAL),
    CORE(FOrdEqual, 2, F, B, EQUAL),
    CORE(FUnordEqual, 2, F, B, UNORDERED | EQUAL),
    CORE(FOrdNotEqual, 2, F, B, LESS | GREATER),
    CORE(FUnordNotEqual, 2, F, B, UNORDERED | LESS | GREATER),
    CORE(FOrdLessThan, 2, F, B, LESS),
    CORE(FUnordLessThan, 2, F, B, UNORDERED | LESS),
    CORE(FOrdGreaterThan, 2, F, B, GREATER),
    CORE(FUnordGreaterThan, 2, F, B, UNORDERED | GREATER),
    CORE(FOrdLessThanEqual, 2, F, B, LESS | EQUAL),
    CORE(FUnordLessThanEqual, 2, F, B, UNORDERED | LESS | EQUAL),
    CORE(FOrdGreaterThanEqual, 2, F, B, GREATER | EQUAL),
    CORE(FUnordGreaterThanEqual, 2, F, B, UNORDERED | GREATER | EQUAL),
    CORE(ShiftRightLogical, 2, U, U, SHIFT_RIGHT),
    CORE(ShiftRightArithmetic, 2, S, S, SHIFT_RIGHT),
    CORE(ShiftLeftLogical, 2, U, U, SHIFT_LEFT),
    CORE(BitwiseOr, 2, U, U, OR),
    CORE(BitwiseXor, 2, U, U, XOR),
    CORE(BitwiseAnd, 2, U, U, AND),
    CORE(Not, 1, U, U, NOT),
    CORE(BitFieldInsert, 4, U, U, INSERT_FIELD),
    CORE(BitFieldSExtract, 3, S, S, EXTRACT_FIELD),
    CORE(BitFieldUExtract, 3, U, U, EXTRACT_FIELD),
    CORE(BitReverse, 1, U, U, REVERSE_BITS),
    CORE(BitCount, 1, U, U, COUNT_BITS),
};

static const spvb_arithmetic dot_rows[] = {
    DOT(SDot, 2, S, S, INTEGER_DOT),       DOT(UDot, 2, U, U, INTEGER_DOT),
    DOT(SUDot, 2, S, S, INTEGER_DOT),      DOT(SDotAccSat, 3, S, S, INTEGER_DOT),
    DOT(UDotAccSat, 3, U, U, INTEGER_DOT), DOT(SUDotAccSat, 3, S, S, INTEGER_DOT),
};

static const spvb_arithmetic glsl_rows[] = {
    GLSL(Round, 1, F, F, FORMULA),
    GLSL(RoundEven, 1, F, F, FORMULA),
    GLSL(Trunc, 1, F, F, FORMULA),
    GLSL(FAbs, 1, F, F, FORMULA),
    GLSL(SAbs, 1, S, S, ABSOLUTE),
    GLSL(FSign, 1, F, F, FORMULA),
    GLSL(SSign, 1, S, S, SIGN),
    GLSL(Floor, 1, F, F, FORMULA),
    GLSL(Ceil, 1, F, F, FORMULA),
    GLSL(Fract, 1, F, F, FORMULA),
    GLSL(Radians, 1, F, F, FORMULA),
    GLSL(Degrees, 1, F, F, FORMULA),
    GLSL(Sin, 1, F, F, FORMULA),
    GLSL(Cos, 1, F, F, FORMULA),
    GLSL(Tan, 1, F, F, FORMULA),
    GLSL(Asin, 1, F, F, FORMULA),
    GLSL(Acos, 1, F, F, FORMULA),
    GLSL(Atan, 1, F, F, FORMULA),
    GLSL(Sinh, 1, F, F, FORMULA),
    GLSL(Cosh, 1, F, F, FORMULA),
    GLSL(Tanh, 1, F, F, FORMULA),
    GLSL(Asinh, 1, F, F, FORMULA),
    GLSL(Acosh, 1, F, F, FORMULA),
    GLSL(Atanh, 1, F, F, FORMULA),
    GLSL(Atan2, 2, F, F, FORMULA),
    GLSL(Pow, 2, F, F, FORMULA),
    GLSL(Exp, 1, F, F, FORMULA),
    GLSL(Log, 1, F, F, FORMULA),
    GLSL(Exp2, 1, F, F, FORMULA),
    GLSL(Log2, 1, F, F, FORMULA),
    GLSL(Sqrt, 1, F, F, FORMULA),
    GLSL(InverseSqrt, 1, F, F, FORMULA),
    GLSL(FMin, 2, F, F, FORMULA),
    GLSL(NMin, 2, F, F, FORMULA),
    GLSL(UMin, 2, U, U, MINIMUM),
    GLSL(SMin, 2, S, S, MINIMUM),
    GLSL(FMax, 2, F, F, FORMULA),
    GLSL(NMax, 2, F, F, FORMULA),
    GLSL(UMax, 2, U, U, MAXIMUM),
    GLSL(SMax, 2, S, S, MAXIMUM),
    GLSL(FClamp, 3, F, F, FORMULA),
    GLSL(NClamp, 3, F, F, FORMULA),
    GLSL(UClamp, 3, U, U, CLAMP),
    GLSL(SClamp, 3, S, S, CLAMP),
    GLSL(FMix, 3, F, F, FORMULA),
    GLSL(Step, 2, F, F, FORMULA),
    GLSL(SmoothStep, 3, F, F, FORMULA),
    GLSL(Fma, 3, F, F, FORMULA),
    GLSL(Ldexp, 2, F, F, SCALE),
    GLSL(PackSnorm4x8, 1, F, U, PACK),
    GLSL(PackUnorm4x8, 1, F, U, PACK),
    GLSL(PackSnorm2x16, 1, F, U, PACK),
    GLSL(PackUnorm2x16, 1, F, U, PACK),
    GLSL(PackHalf2x16, 1, F, U, PACK),
    GLSL(PackDouble2x32, 1, U, F, BITCAST),
    GLSL(UnpackSnorm2x16, 1, U, F, UNPACK),
    GLSL(UnpackUnorm2x16, 1, U, F, UNPACK),
    GLSL(UnpackHalf2x16, 1, U, F, UNPACK),
    GLSL(UnpackSnorm4x8, 1, U, F, UNPACK),
    GLSL(UnpackUnorm4x8, 1, U, F, UNPACK),
    GLSL(UnpackDouble2x32, 1, F, U, BITCAST),
    GLSL(Length, 1, F, F, MEASURE),
    GLSL(Distance, 2, F, F, MEASURE),
    GLSL(Cross, 2, F, F, GEOMETRY),
    GLSL(Normalize, 1, F, F, GEOMETRY),
    GLSL(FaceForward, 3, F, F, GEOMETRY),
    GLSL(Reflect, 2, F, F, GEOMETRY),
    GLSL(Refract, 3, F, F, GEOMETRY),
    GLSL(FindILsb, 1, U, S, LOWEST_BIT),
    GLSL(FindSMsb, 1, S, S, HIGHEST_BIT),
    GLSL(FindUMsb, 1, U, S, HIGHEST_BIT),
};

static const spvb_arithmetic *row_in(const spvb_arithmetic *rows, size_t count, uint32_t number)
{
    uint32_t index = number - rows[0].number;

    return index < count && rows[index].operand_count ? &rows[index] : NULL;
}

const spvb_arithmetic *spvb_find_arithmetic(spvb_kind set, uint32_t number)
{
    if (set == SPVB_KIND_OPCODE) {
        return number < SpvOpSDot ? row_in(core_rows, SPVB_COUNT_OF(core_rows), number)
                                  : row_in(dot_rows, SPVB_COUNT_OF(dot_rows), number);
    }
    return set == SPVB_SET_GLSL ? row_in(glsl_rows, SPVB_COUNT_OF(glsl_rows), number) : NULL;
}

/* One lane of an operation. The kinds in its shapes are the row's, not the types'. */
typedef struct lane {
    rule rule;
    uint32_t number;
    spvb_shape from; /* Of the first operand. */
    spvb_shape to;
    uint64_t operands[SPVB_MOST_ARITHMETIC_OPERANDS];
    uint64_t result;
} lane;

static bool give(lane *at, uint64_t result)
{
    at->result = result;
    return true;
}

static bool divide(lane *at, uint64_t a, uint64_t b)
{
    uint64_t smallest = UINT64_MAX << (at->from.bits - 1) % 64;

    if (at->from.kind == SPVB_UNSIGNED) {
        return b && give(at, at->rule == DIVIDE ? a / b : a % b);
    }
    if (!b || (a == smallest && b == UINT64_MAX)) {
        return false;
    }
    uint64_t remainder = (uint64_t)((int64_t)a % (int64_t)b);
    /* A modulo has the sign of the divisor, and a remainder that of the dividend. */
    if (at->rule == MODULO && remainder && (remainder ^ b) >> 63) {
        remainder += b;
    }
    return give(at, at->rule == DIVIDE ? (uint64_t)((int64_t)a / (int64_t)b) : remainder);
}

static bool access_field(lane *at, uint64_t offset, uint64_t count)
{
    uint64_t base = at->operands[0];
    spvb_shape field = {.kind = at->from.kind, .bits = (uint32_t)count};

    if (count > at->from.bits || offset > at->from.bits - count) {
        return false;
    }
    if (at->rule == EXTRACT_FIELD) {
        return give(at, count ? spvb_cut_to_width(base >> offset, field) : 0);
    }
    uint64_t mask = count ? UINT64_MAX >> (64 - count) << offset : 0;
    return give(at, (base & ~mask) | (at->operands[1] << offset % 64 & mask));
}

static bool scan_bits(lane *at)
{
    uint64_t result = 0;

    for (uint32_t i = 0; i < at->from.bits; i++) {
        result = (at->rule == REVERSE_BITS ? result << 1 : result) + (at->operands[0] >> i & 1);
    }
    return give(at, result);
}

/* -1 if no bit is set. */
static bool find_bit(lane *at, uint64_t bits)
{
    uint64_t index = UINT64_MAX;

    for (; bits; bits >>= 1) {
        index++;
    }
    return give(at, index);
}

static bool is_less(const lane *at, uint64_t a, uint64_t b)
{
    return at->from.kind == SPVB_SIGNED ? (int64_t)a < (int64_t)b : a < b;
}

static bool clamp(lane *at, uint64_t value, uint64_t low, uint64_t high)
{
    value = is_less(at, value, low) ? low : value;
    return !is_less(at, high, low) && give(at, is_less(at, high, value) ? high : value);
}

static bool compute_integer(lane *at)
{
    uint64_t a = at->operands[0];
    uint64_t b = at->operands[1];
    uint64_t sign_fill = is_less(at, a, 0) ? UINT64_MAX : 0;

    switch (at->rule) {
    case CONVERT:
        return give(at, spvb_convert_number(at->to, at->from, a));
    case NEGATE:
        return give(at, 0 - a);
    case ADD:
        return give(at, a + b);
    case SUBTRACT:
        return give(at, a - b);
    case MULTIPLY:
        return give(at, a * b);
    case DIVIDE:
    case REMAINDER:
    case MODULO:
        return divide(at, a, b);
    case ABSOLUTE:
        return give(at, sign_fill ? 0 - a : a);
    case SIGN:
        return give(at, sign_fill | (a != 0));
    case MINIMUM:
    case MAXIMUM:
        return give(at, is_less(at, a, b) == (at->rule == MINIMUM) ? a : b);
    case CLAMP:
        return clamp(at, a, b, at->operands[2]);
    case AND:
        return give(at, a & b);
    case OR:
        return give(at, a | b);
    case XOR:
        return give(at, a ^ b);
    case NOT:
        return give(at, at->from.kind == SPVB_BOOL ? !a : ~a);
    case SHIFT_LEFT:
        return b < at->from.bits && give(at, a << b);
    case SHIFT_RIGHT:
        return b < at->from.bits && give(at, (a ^ sign_fill) >> b ^ sign_fill);
    case INSERT_FIELD:
        return access_field(at, at->operands[2], at->operands[3]);
    case EXTRACT_FIELD:
        return access_field(at, b, at->operands[2]);
    case REVERSE_BITS:
    case COUNT_BITS:
        return scan_bits(at);
    case LOWEST_BIT:
        return find_bit(at, a & (0 - a));
    case HIGHEST_BIT:
        return find_bit(at, a ^ sign_fill);
    default:
        return give(at, (at->rule & (a == b ? EQUAL : is_less(at, a, b) ? LESS : GREATER)) != 0);
    }
}

static bool give_float(lane *at, double value)
{
    at->result = spvb_float_bits(value, at->to.bits);
    return spvb_is_portable_float(at->result, at->to.bits);
}

static bool give_is_in(lane *at, unsigned classes)
{
    return give(at, (spvb_classify_float(at->operands[0], at->from.bits) & classes) != 0);
}

/* Whether the integer type holds `value` once its fraction is dropped. */
static bool is_in_range(double value, spvb_shape integer)
{
    double half_range = (double)(UINT64_C(1) << (integer.bits - 1));
    double least = integer.kind == SPVB_SIGNED ? -half_range : 0;

    /* For 64 bits, least - 1 rounds to least. */
    return (value > least - 1 || value == least) && value < least + 2 * half_range;
}

static bool compute_float(lane *at)
{
    uint32_t width = at->from.bits;
    double a = spvb_float_value(at->operands[0], width);
    double b = spvb_float_value(at->operands[1], width);

    switch (at->rule) {
    case CONVERT:
        if (at->to.kind == SPVB_FLOAT) {
            return give_float(at, a);
        }
        return is_in_range(a, at->to) &&
               give(at, spvb_convert_number(at->to, at->from, at->operands[0]));
    case NEGATE:
        return give_float(at, -a);
    case ADD:
        return give_float(at, a + b);
    case SUBTRACT:
        return give_float(at, a - b);
    case MULTIPLY:
        return give_float(at, a * b);
    case DIVIDE:
        return b != 0 && give_float(at, a / b);
    case REMAINDER:
    case MODULO:
        return give_float(at, spvb_float_remainder(a, b, at->rule == MODULO, width));
    case QUANTIZE:
        at->result = spvb_float_bits(a, 16);
        return spvb_is_portable_float(at->result, 16) &&
               give_float(at, spvb_float_value(at->result, 16));
    case IS_NAN:
        return give_is_in(at, SPVB_FLOAT_NAN);
    case IS_INFINITE:
        return give_is_in(at, SPVB_FLOAT_INFINITE);
    case IS_FINITE:
        return give_is_in(at, SPVB_FLOAT_ZERO | SPVB_FLOAT_NORMAL);
    case IS_NORMAL:
        return give_is_in(at, SPVB_FLOAT_NORMAL);
    case HAS_SIGN_BIT:
        return give(at, at->operands[0] >> (width - 1) % 64);
    case FORMULA:
        return give_float(
            at, spvb_glsl_lane(at->number, a, b, spvb_float_value(at->operands[2], width), width));
    case SCALE:
        return give_float(
            at, spvb_glsl_lane(at->number, a, (double)(int64_t)at->operands[1], 0, width));
    default: {
        unsigned outcome = (a < b) * LESS | (a == b) * EQUAL | (a > b) * GREATER;
        return give(at, (at->rule & (outcome ? outcome : UNORDERED)) != 0);
    }
    }
}

/* Gives a shape the kind that a row names. False if it is not of that sort. */
static bool read_as(spvb_shape *shape, spvb_scalar_kind kind)
{
    bool fits = shape->kind == kind || ((shape->kind & SPVB_INTEGER) && (kind & SPVB_INTEGER));

    shape->kind = kind;
    return fits;
}

/* Gives each operand's shape the kind in which the row reads it. False if one does not fit the row,
 * or has a subnormal lane. */
static bool read_shapes(const spvb_arithmetic *row, const spvb_constant *operands,
                        spvb_shape *shapes)
{
    for (uint32_t i = 0; i < row->operand_count; i++) {
        spvb_scalar_kind kind = row->rule == SCALE && i ? SPVB_SIGNED : row->takes;

        shapes[i] = operands[i].shape;
        if (!read_as(&shapes[i], kind)) {
            return false;
        }
        for (uint32_t j = 0; kind == SPVB_FLOAT && j < spvb_lane_count(shapes[i]); j++) {
            if (shapes[i].bits != shapes[0].bits ||
                spvb_classify_float(operands[i].lanes[j], shapes[i].bits) == SPVB_FLOAT_SUBNORMAL) {
                return false;
            }
        }
    }
    return true;
}

static bool compute_each_lane(const spvb_arithmetic *row, const spvb_constant *operands,
                              const spvb_shape *shapes, spvb_shape to, spvb_constant *result)
{
    lane at = {.rule = row->rule, .number = row->number, .from = shapes[0], .to = to};

    for (uint32_t index = 0; index < spvb_lane_count(to); index++) {
        for (uint32_t i = 0; i < row->operand_count; i++) {
            if (shapes[i].lanes && shapes[i].lanes != to.lanes) {
                return false;
            }
            uint64_t bits = operands[i].lanes[shapes[i].lanes ? index : 0];
            at.operands[i] = shapes[i].kind == operands[i].shape.kind
                                 ? bits
                                 : spvb_cut_to_width(bits, shapes[i]);
        }
        if (!(row->takes == SPVB_FLOAT ? compute_float(&at) : compute_integer(&at))) {
            return false;
        }
        result->lanes[index] = at.result;
    }
    return true;
}

static bool compute_geometry(const spvb_arithmetic *row, const spvb_constant *operands,
                             spvb_constant *result)
{
    spvb_float_vectors vectors = {operands->shape.bits, spvb_lane_count(operands->shape), {{0}}};
    bool is_known = result->shape.lanes == (row->rule == MEASURE ? 0 : operands->shape.lanes) &&
                    (row->number != GLSLstd450Cross || vectors.lanes == 3);

    for (uint32_t i = 0; i < row->operand_count; i++) {
        bool is_scalar = row->number == GLSLstd450Refract && i == 2;

        is_known &= operands[i].shape.lanes == (is_scalar ? 0 : operands->shape.lanes);
        for (uint32_t j = 0; j < spvb_lane_count(operands[i].shape); j++) {
            vectors.operands[i][j] = spvb_float_value(operands[i].lanes[j], vectors.width);
        }
    }
    for (uint32_t i = 0; is_known && i < spvb_lane_count(result->shape); i++) {
        result->lanes[i] =
            spvb_float_bits(spvb_geometric_lane(row->number, &vectors, i), result->shape.bits);
        is_known = spvb_is_portable_float(result->lanes[i], result->shape.bits);
    }
    return is_known;
}

bool spvb_compute_lanes(const spvb_arithmetic *row, const spvb_constant *operands,
                        spvb_constant *result)
{
    spvb_shape shapes[SPVB_MOST_ARITHMETIC_OPERANDS] = {0};
    spvb_shape to = result->shape;

    if (!read_as(&to, row->gives) || !read_shapes(row, operands, shapes)) {
        return false;
    }
    switch (row->rule) {
    case MEASURE:
    case GEOMETRY:
        return compute_geometry(row, operands, result);
    case INTEGER_DOT:
        return spvb_integer_dot(row->number, operands, result);
    case PACK:
        return spvb_pack_lanes(row->number, operands, result);
    case UNPACK:
        return spvb_unpack_lanes(row->number, operands, result);
    case BITCAST:
        return spvb_bitcast_lanes(operands, result) &&
               (to.kind != SPVB_FLOAT || spvb_is_portable_float(result->lanes[0], to.bits));
    default:
        return compute_each_lane(row, operands, shapes, to, result);
    }
}
