/* A row for each lane-wise operation that can be evaluated, and the rules that the rows name.
 *
 * Integers are computed in 64 bits and then cut to their width. Floats are computed as doubles and
 * then rounded to their width. For +, -, * and / that rounds twice and is still right, because a
 * double has more than twice the digits of a narrower float. */
#include "analysis/arithmetic.h"

#include <stdlib.h>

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

    /* Only of floats. */
    QUANTIZE,
    IS_NAN,
    IS_INFINITE,

    /* Only of integers and bools. */
    REMAINDER,
    MODULO,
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
} rule;

#define CORE(name) SpvOp##name, SPVB_KIND_OPCODE

enum {
    B = SPVB_BOOL,
    S = SPVB_SIGNED,
    U = SPVB_UNSIGNED,
    F = SPVB_FLOAT,
};

/* Sorted by set, then by number. */
static const spvb_arithmetic rows[] = {
    {CORE(ConvertFToU), 1, F, U, CONVERT},
    {CORE(ConvertFToS), 1, F, S, CONVERT},
    {CORE(ConvertSToF), 1, S, F, CONVERT},
    {CORE(ConvertUToF), 1, U, F, CONVERT},
    {CORE(UConvert), 1, U, U, CONVERT},
    {CORE(SConvert), 1, S, S, CONVERT},
    {CORE(FConvert), 1, F, F, CONVERT},
    {CORE(QuantizeToF16), 1, F, F, QUANTIZE},
    {CORE(SNegate), 1, S, S, NEGATE},
    {CORE(FNegate), 1, F, F, NEGATE},
    {CORE(IAdd), 2, U, U, ADD},
    {CORE(FAdd), 2, F, F, ADD},
    {CORE(ISub), 2, U, U, SUBTRACT},
    {CORE(FSub), 2, F, F, SUBTRACT},
    {CORE(IMul), 2, U, U, MULTIPLY},
    {CORE(FMul), 2, F, F, MULTIPLY},
    {CORE(UDiv), 2, U, U, DIVIDE},
    {CORE(SDiv), 2, S, S, DIVIDE},
    {CORE(FDiv), 2, F, F, DIVIDE},
    {CORE(UMod), 2, U, U, REMAINDER},
    {CORE(SRem), 2, S, S, REMAINDER},
    {CORE(SMod), 2, S, S, MODULO},
    {CORE(VectorTimesScalar), 2, F, F, MULTIPLY},
    {CORE(IsNan), 1, F, B, IS_NAN},
    {CORE(IsInf), 1, F, B, IS_INFINITE},
    {CORE(LogicalEqual), 2, B, B, EQUAL},
    {CORE(LogicalNotEqual), 2, B, B, XOR},
    {CORE(LogicalOr), 2, B, B, OR},
    {CORE(LogicalAnd), 2, B, B, AND},
    {CORE(LogicalNot), 1, B, B, NOT},
    {CORE(IEqual), 2, U, B, EQUAL},
    {CORE(INotEqual), 2, U, B, LESS | GREATER},
    {CORE(UGreaterThan), 2, U, B, GREATER},
    {CORE(SGreaterThan), 2, S, B, GREATER},
    {CORE(UGreaterThanEqual), 2, U, B, GREATER | EQUAL},
    {CORE(SGreaterThanEqual), 2, S, B, GREATER | EQUAL},
    {CORE(ULessThan), 2, U, B, LESS},
    {CORE(SLessThan), 2, S, B, LESS},
    {CORE(ULessThanEqual), 2, U, B, LESS | EQUAL},
    {CORE(SLessThanEqual), 2, S, B, LESS | EQUAL},
    {CORE(FOrdEqual), 2, F, B, EQUAL},
    {CORE(FUnordEqual), 2, F, B, UNORDERED | EQUAL},
    {CORE(FOrdNotEqual), 2, F, B, LESS | GREATER},
    {CORE(FUnordNotEqual), 2, F, B, UNORDERED | LESS | GREATER},
    {CORE(FOrdLessThan), 2, F, B, LESS},
    {CORE(FUnordLessThan), 2, F, B, UNORDERED | LESS},
    {CORE(FOrdGreaterThan), 2, F, B, GREATER},
    {CORE(FUnordGreaterThan), 2, F, B, UNORDERED | GREATER},
    {CORE(FOrdLessThanEqual), 2, F, B, LESS | EQUAL},
    {CORE(FUnordLessThanEqual), 2, F, B, UNORDERED | LESS | EQUAL},
    {CORE(FOrdGreaterThanEqual), 2, F, B, GREATER | EQUAL},
    {CORE(FUnordGreaterThanEqual), 2, F, B, UNORDERED | GREATER | EQUAL},
    {CORE(ShiftRightLogical), 2, U, U, SHIFT_RIGHT},
    {CORE(ShiftRightArithmetic), 2, S, S, SHIFT_RIGHT},
    {CORE(ShiftLeftLogical), 2, U, U, SHIFT_LEFT},
    {CORE(BitwiseOr), 2, U, U, OR},
    {CORE(BitwiseXor), 2, U, U, XOR},
    {CORE(BitwiseAnd), 2, U, U, AND},
    {CORE(Not), 1, U, U, NOT},
    {CORE(BitFieldInsert), 4, U, U, INSERT_FIELD},
    {CORE(BitFieldSExtract), 3, S, S, EXTRACT_FIELD},
    {CORE(BitFieldUExtract), 3, U, U, EXTRACT_FIELD},
    {CORE(BitReverse), 1, U, U, REVERSE_BITS},
    {CORE(BitCount), 1, U, U, COUNT_BITS},
};

static int compare_with_row(const void *key, const void *item)
{
    const spvb_arithmetic *row = item;
    uint64_t wanted = *(const uint64_t *)key;
    uint64_t found = spvb_key_pair(row->set, row->number);

    return (wanted > found) - (wanted < found);
}

const spvb_arithmetic *spvb_find_arithmetic(spvb_kind set, uint32_t number)
{
    uint64_t key = spvb_key_pair(set, number);

    return bsearch(&key, rows, SPVB_COUNT_OF(rows), sizeof *rows, compare_with_row);
}

/* One lane of an operation. The kinds in its shapes are the row's, not the types'. */
typedef struct lane {
    rule rule;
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

static bool compute_integer(lane *at)
{
    uint64_t a = at->operands[0];
    uint64_t b = at->operands[1];
    /* Flipping the top bit of both turns a signed comparison into an unsigned one. */
    uint64_t sign_bit = (uint64_t)(at->from.kind == SPVB_SIGNED) << 63;
    uint64_t sign_fill = a & sign_bit ? UINT64_MAX : 0;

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
    default:
        return give(at, ((at->rule & LESS) && (a ^ sign_bit) < (b ^ sign_bit)) ||
                            ((at->rule & GREATER) && (a ^ sign_bit) > (b ^ sign_bit)) ||
                            ((at->rule & EQUAL) && a == b));
    }
}

typedef enum float_class {
    ORDINARY, /* Normal, or zero. */
    SUBNORMAL,
    INFINITE,
    NOT_A_NUMBER,
} float_class;

static float_class classify(uint64_t bits, uint32_t width)
{
    /* Of 16, 32 and 64 bits. An infinity is the mask of the exponent. */
    static const uint64_t infinities[] = {0x7c00, 0x7f800000, 0x7ff0000000000000};
    uint64_t infinity = infinities[width / 32];
    uint64_t magnitude = bits & (infinity | (infinity - 1));

    if (magnitude >= infinity) {
        return magnitude == infinity ? INFINITE : NOT_A_NUMBER;
    }
    return magnitude && !(magnitude & infinity) ? SUBNORMAL : ORDINARY;
}

/* A device may flush a subnormal to zero, and may give any NaN. */
static bool give_float(lane *at, double value)
{
    at->result = spvb_float_bits(value, at->to.bits);
    float_class class = classify(at->result, at->to.bits);
    return class == ORDINARY || class == INFINITE;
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
    case QUANTIZE:
        at->result = spvb_float_bits(a, 16);
        return classify(at->result, 16) != SUBNORMAL &&
               give_float(at, spvb_float_value(at->result, 16));
    case IS_NAN:
        return give(at, classify(at->operands[0], width) == NOT_A_NUMBER);
    case IS_INFINITE:
        return give(at, classify(at->operands[0], width) == INFINITE);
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

/* Last to first, which leaves the first one's shape in `from`. */
static bool read_operands(lane *at, const spvb_arithmetic *row, const spvb_constant *operands,
                          uint32_t index)
{
    for (uint32_t i = row->operand_count; i-- > 0;) {
        at->from = operands[i].shape;
        if (!read_as(&at->from, row->takes) || (at->from.lanes && at->from.lanes != at->to.lanes)) {
            return false;
        }
        at->operands[i] =
            spvb_cut_to_width(operands[i].lanes[at->from.lanes ? index : 0], at->from);
        if (row->takes == SPVB_FLOAT && (at->from.bits != operands[0].shape.bits ||
                                         classify(at->operands[i], at->from.bits) == SUBNORMAL)) {
            return false;
        }
    }
    return true;
}

bool spvb_compute_lanes(const spvb_arithmetic *row, const spvb_constant *operands,
                        spvb_constant *result)
{
    lane at = {.rule = row->rule, .to = result->shape};
    bool is_known = read_as(&at.to, row->gives);

    for (uint32_t i = 0; is_known && i < spvb_lane_count(at.to); i++) {
        is_known = read_operands(&at, row, operands, i) &&
                   (row->takes == SPVB_FLOAT ? compute_float(&at) : compute_integer(&at));
        result->lanes[i] = at.result;
    }
    return is_known;
}
