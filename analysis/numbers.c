/* Half precision in software, and conversions as C does them. */
#include "analysis/numbers.h"

#include <string.h>

/* Rounds to nearest, and to even on a tie. C11 has no 16-bit float to do it for us. */
static uint64_t half_bits(uint64_t double_bits)
{
    enum {
        INFINITE = 0x7c00,
        QUIET_NAN = 0x7e00,
        DROPPED_BITS = 52 - 10
    };
    uint64_t sign = double_bits >> 63 << 15;
    uint64_t fraction = double_bits & ((UINT64_C(1) << 52) - 1);
    int exponent = (int)(double_bits >> 52 & 0x7ff) - 1023;

    if (exponent > 15) {
        return sign | (exponent == 1024 && fraction ? QUIET_NAN : INFINITE);
    }
    if (exponent < -25) {
        return sign;
    }
    int subnormal_shift = exponent < -14 ? -14 - exponent : 0;
    int dropped = DROPPED_BITS + subnormal_shift;
    uint64_t significand = fraction | UINT64_C(1) << 52;
    uint64_t is_odd = significand >> dropped & 1;
    uint64_t rounded = (significand + (UINT64_C(1) << (dropped - 1)) - 1 + is_odd) >> dropped;
    /* The leading bit, and a carry out of the fraction, add to the exponent. */
    return sign | (((uint64_t)(exponent + subnormal_shift + 14) << 10) + rounded);
}

uint64_t spvb_float_bits(double value, uint32_t width)
{
    float single = (float)value;
    uint32_t single_bits = 0;
    uint64_t double_bits = 0;

    memcpy(&single_bits, &single, sizeof single);
    memcpy(&double_bits, &value, sizeof value);
    if (width == 16) {
        return half_bits(double_bits);
    }
    return width == 32 ? single_bits : double_bits;
}

static double half_value(uint64_t bits)
{
    uint64_t exponent = bits >> 10 & 31;
    uint64_t fraction = bits & 1023;
    uint64_t double_bits = (exponent == 31 ? 2047 : exponent - 15 + 1023) << 52 | fraction << 42;
    double magnitude = (double)fraction * 0x1p-24;

    if (exponent) {
        memcpy(&magnitude, &double_bits, sizeof magnitude);
    }
    return bits >> 15 ? -magnitude : magnitude;
}

double spvb_float_value(uint64_t bits, uint32_t width)
{
    uint32_t low_bits = (uint32_t)bits;
    float single = 0;
    double value = 0;

    if (width == 16) {
        return half_value(bits);
    }
    memcpy(&single, &low_bits, sizeof single);
    memcpy(&value, &bits, sizeof value);
    return width == 32 ? single : value;
}

spvb_float_class spvb_classify_float(uint64_t bits, uint32_t width)
{
    /* Of 16, 32 and 64 bits. An infinity is the mask of the exponent. */
    static const uint64_t infinities[] = {0x7c00, 0x7f800000, 0x7ff0000000000000};
    uint64_t infinity = infinities[width / 32];
    uint64_t magnitude = bits & (infinity | (infinity - 1));

    if (magnitude >= infinity) {
        return magnitude == infinity ? SPVB_FLOAT_INFINITE : SPVB_FLOAT_NAN;
    }
    if (magnitude & infinity) {
        return SPVB_FLOAT_NORMAL;
    }
    return magnitude ? SPVB_FLOAT_SUBNORMAL : SPVB_FLOAT_ZERO;
}

/* A float out of range has no defined result, but must not be undefined behaviour of ours. */
static uint64_t truncated(double value)
{
    if (value >= 0 && value < 0x1p64) {
        return (uint64_t)value;
    }
    return value < 0 && value >= -0x1p63 ? (uint64_t)(int64_t)value : 0;
}

/* The way through a double would round a long integer twice. */
static double nearest_float(uint64_t bits, bool is_signed, uint32_t width)
{
    if (width == 32) {
        return is_signed ? (float)(int64_t)bits : (float)bits;
    }
    return is_signed ? (double)(int64_t)bits : (double)bits;
}

uint64_t spvb_convert_number(spvb_shape to, spvb_shape from, uint64_t bits)
{
    double value = from.kind == SPVB_FLOAT ? spvb_float_value(bits, from.bits)
                                           : nearest_float(bits, from.kind == SPVB_SIGNED, to.bits);

    if (to.kind == SPVB_BOOL) {
        return value != 0;
    }
    if (to.kind == SPVB_FLOAT) {
        return spvb_float_bits(value, to.bits);
    }
    return from.kind == SPVB_FLOAT ? truncated(value) : bits;
}
