/* Converts and computes single leaves of constants, with the width and the rounding that the device
 * would use. */
#include "frontend-hlsl/check/expressions/expressions.h"

#include <math.h>

#define SIGN_BIT (UINT64_C(1) << 63)
#define NEW_NAN UINT64_C(0xfff8000000000000)
#define EXPONENT_BITS (UINT64_C(0x7ff) << 52)

static unsigned width_of(hlsl_scalar scalar)
{
    return spvb_hlsl_is_literal_scalar(scalar) ? 64 : spvb_hlsl_scalar_facts(scalar)->bits;
}

static hlsl_family family_of(hlsl_scalar scalar)
{
    return spvb_hlsl_scalar_facts(scalar)->family;
}

/* Rounds to half precision by the magic-number trick: adding 2^(exponent + 42) pushes the extra
 * bits off the end of the double's mantissa, and subtracting it again is exact. 65520 is the least
 * value that rounds to infinity, and subnormal halves all have the exponent -14. */
static hlsl_number round_to_half(hlsl_number number)
{
    hlsl_number size = {number.bits & ~SIGN_BIT};
    hlsl_number power = {number.bits & EXPONENT_BITS};

    if (size.real >= 65520.0) {
        size.real = INFINITY;
    } else if (!isnan(size.real)) {
        double large = (power.real < 0x1p-14 ? 0x1p-14 : power.real) * 0x1p42;
        double sum = size.real + large;
        size.real = sum - large;
    }
    return (hlsl_number){size.bits | (number.bits & SIGN_BIT)};
}

hlsl_number spvb_hlsl_round_to_scalar(hlsl_scalar scalar, hlsl_number number)
{
    hlsl_family family = family_of(scalar);
    unsigned width = width_of(scalar);

    if (family == HLSL_BOOLEAN) {
        return (hlsl_number){number.bits != 0};
    }
    if (width == 64) {
        return number;
    }
    if (family == HLSL_FLOATING) {
        return width == 16 ? round_to_half(number) : (hlsl_number){.real = (float)number.real};
    }
    return spvb_expr_truncate_bits(number, width, family == HLSL_SIGNED_INTEGER);
}

hlsl_number spvb_expr_truncate_bits(hlsl_number number, unsigned width, bool is_signed)
{
    uint64_t top = UINT64_C(1) << (width - 1);
    uint64_t kept = number.bits & (top | (top - 1));

    return (hlsl_number){is_signed ? (kept ^ top) - top : kept};
}

/* Converts a float to an integer. A value out of range is undefined on a device. Here it saturates,
 * as in Direct3D. */
static hlsl_number to_integer(double real, hlsl_scalar scalar)
{
    bool is_signed = family_of(scalar) == HLSL_SIGNED_INTEGER;
    uint64_t most = UINT64_MAX >> (64 - width_of(scalar) + is_signed);
    hlsl_number least = {is_signed ? ~most : 0};

    if (isnan(real)) {
        return (hlsl_number){0};
    }
    if (real >= (double)most) {
        return (hlsl_number){most};
    }
    if (real <= (double)least.integer) {
        return least;
    }
    return is_signed ? (hlsl_number){.integer = (int64_t)real} : (hlsl_number){(uint64_t)real};
}

/* Converts an integer to a float. For 32 bits it goes there directly, since a 64-bit integer would
 * be rounded twice on the way through a double. */
static double to_real(hlsl_number number, bool is_signed, unsigned width)
{
    if (width == 32) {
        return is_signed ? (float)number.integer : (float)number.bits;
    }
    return is_signed ? (double)number.integer : (double)number.bits;
}

hlsl_number spvb_expr_convert_number(hlsl_number number, hlsl_scalar from, hlsl_scalar to)
{
    hlsl_family source = family_of(from);
    hlsl_family target = family_of(to);

    if (source == HLSL_FLOATING && target == HLSL_BOOLEAN) {
        return (hlsl_number){number.real != 0};
    }
    if (source == HLSL_FLOATING && target != HLSL_FLOATING) {
        return to_integer(number.real, to);
    }
    if (source != HLSL_FLOATING && target == HLSL_FLOATING) {
        number.real = to_real(number, source == HLSL_SIGNED_INTEGER, width_of(to));
    }
    return spvb_hlsl_round_to_scalar(to, number);
}

static bool compare(hlsl_operator operation, hlsl_family family, hlsl_number a, hlsl_number b)
{
    bool is_real = family == HLSL_FLOATING;
    uint64_t bias = family == HLSL_SIGNED_INTEGER ? SIGN_BIT : 0;
    bool is_equal = is_real ? a.real == b.real : a.bits == b.bits;
    bool is_less = is_real ? a.real < b.real : (a.bits ^ bias) < (b.bits ^ bias);
    bool is_greater = is_real ? a.real > b.real : !is_less && !is_equal;

    switch (operation) {
    case HLSL_EQUAL:
        return is_equal;
    case HLSL_NOT_EQUAL:
        return !is_equal;
    case HLSL_LESS:
        return is_less;
    case HLSL_LESS_EQUAL:
        return is_less || is_equal;
    case HLSL_GREATER:
        return is_greater;
    default:
        return is_greater || is_equal;
    }
}

static bool compute_real(hlsl_operator operation, double a, double b, double *result)
{
    switch (operation) {
    case HLSL_ADD:
        *result = a + b;
        return true;
    case HLSL_SUBTRACT:
        *result = a - b;
        return true;
    case HLSL_MULTIPLY:
        *result = a * b;
        return true;
    case HLSL_DIVIDE:
        *result = b != 0 ? a / b : 0;
        return b != 0;
    case HLSL_NEGATE:
        *result = -a;
        return true;
    default:
        return false;
    }
}

/* Divides the magnitudes as unsigned numbers, since INT64_MIN / -1 is undefined in C. Here it
 * wraps. */
static uint64_t divide(hlsl_operator operation, bool is_signed, hlsl_number a, hlsl_number b)
{
    bool a_is_negative = is_signed && a.integer < 0;
    bool b_is_negative = is_signed && b.integer < 0;
    uint64_t dividend = a_is_negative ? 0 - a.bits : a.bits;
    uint64_t divisor = b_is_negative ? 0 - b.bits : b.bits;

    if (operation == HLSL_REMAINDER) {
        return a_is_negative ? 0 - dividend % divisor : dividend % divisor;
    }
    return a_is_negative != b_is_negative ? 0 - dividend / divisor : dividend / divisor;
}

static uint64_t compute_integer(hlsl_operator operation, hlsl_scalar scalar, hlsl_number a,
                                hlsl_number b)
{
    bool is_signed = family_of(scalar) == HLSL_SIGNED_INTEGER;
    uint64_t count = b.bits & (width_of(scalar) - 1);

    switch (operation) {
    case HLSL_ADD:
        return a.bits + b.bits;
    case HLSL_SUBTRACT:
        return a.bits - b.bits;
    case HLSL_MULTIPLY:
        return a.bits * b.bits;
    case HLSL_DIVIDE:
    case HLSL_REMAINDER:
        return divide(operation, is_signed, a, b);
    case HLSL_BIT_AND:
        return a.bits & b.bits;
    case HLSL_BIT_OR:
        return a.bits | b.bits;
    case HLSL_BIT_XOR:
        return a.bits ^ b.bits;
    case HLSL_SHIFT_LEFT:
        return a.bits << count;
    case HLSL_SHIFT_RIGHT:
        return is_signed && a.integer < 0 ? ~(~a.bits >> count) : a.bits >> count;
    case HLSL_NEGATE:
        return 0 - a.bits;
    default:
        return scalar == HLSL_BOOL ? !a.bits : ~a.bits;
    }
}

bool spvb_expr_compute(hlsl_operator operation, hlsl_scalar scalar, hlsl_number a, hlsl_number b,
                       hlsl_number *result)
{
    hlsl_family family = family_of(scalar);

    if (is_comparison(operation)) {
        result->bits = compare(operation, family, a, b);
        return true;
    }
    if (family == HLSL_FLOATING) {
        if (!compute_real(operation, a.real, b.real, &result->real)) {
            return false;
        }
        /* Processors differ in the NaN that they make, and in which of two they pass on. */
        if (isnan(result->real) && operation != HLSL_NEGATE) {
            *result = isnan(a.real) ? a : isnan(b.real) ? b : (hlsl_number){NEW_NAN};
        }
    } else if ((operation == HLSL_DIVIDE || operation == HLSL_REMAINDER) && !b.bits) {
        return false;
    } else {
        result->bits = compute_integer(operation, scalar, a, b);
    }
    *result = spvb_hlsl_round_to_scalar(scalar, *result);
    return true;
}
