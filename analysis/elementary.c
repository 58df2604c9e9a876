/* Each function reduces its argument to a small range by an identity, and sums a Taylor series
 * there. For example, 2^5.25 is 2^5 * e^(0.25 ln 2), and the first factor is only an exponent. So a
 * reduced argument of 0, as in exp2(5), log2(32) and cos(0), gives an exact result. */
#include "analysis/elementary.h"

#include <math.h> /* Only for NAN. */
#include <stdint.h>
#include <string.h>

enum {
    FRACTION_BITS = 52,
    BIAS = 1023,
};

/* The limit of arc_series: tan(pi / 8), rounded up. */
#define SMALL_TANGENT 0.4143

static double power_of_two(int exponent)
{
    uint64_t bits = (uint64_t)(exponent + BIAS) << FRACTION_BITS;
    double value = 0;

    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The floor of log2(x), for a positive x. */
static int exponent_of(double x)
{
    uint64_t bits = 0;

    memcpy(&bits, &x, sizeof bits);
    return (int)(bits >> FRACTION_BITS) - BIAS;
}

double spvb_ldexp(double x, int exponent)
{
    return x * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

double spvb_trunc(double x)
{
    double size = spvb_abs(x);

    if (size < 1) {
        return x * 0;
    }
    return size < 0x1p52 ? (double)(int64_t)x : x;
}

double spvb_floor(double x)
{
    double whole = spvb_trunc(x);

    return whole > x ? whole - 1 : whole;
}

double spvb_round_even(double x)
{
    double whole = spvb_trunc(x);
    double rest = spvb_abs(x - whole);

    if (rest > 0.5 || (rest == 0.5 && (int64_t)whole % 2)) {
        return x < 0 ? whole - 1 : whole + 1;
    }
    return whole;
}

/* Veltkamp's splitting: the upper 26 bits. The product of two such halves is exact. */
static double upper_half(double x)
{
    double scaled = x * (0x1p27 + 1);

    return scaled - (scaled - x);
}

/* Dekker's product and Knuth's sum give what each rounding has lost, which is then added back. */
double spvb_fma(double a, double b, double c)
{
    double a_high = upper_half(a);
    double b_high = upper_half(b);
    double product = a * b;
    double sum = product + c;
    double added = sum - product;
    double lost = a_high * b_high - product + a_high * (b - b_high) + (a - a_high) * b_high +
                  (a - a_high) * (b - b_high);

    lost += (product - (sum - added)) + (c - added);
    return lost == 0 ? sum : sum + lost;
}

/* The schoolbook method in base 2: each step takes two bits of x, and gives one of the root. */
double spvb_sqrt(double x)
{
    if (!(x > 0) || exponent_of(x) > BIAS) {
        return x == 0 ? x : NAN;
    }
    int half_exponent = (exponent_of(x) + 2 * BIAS) / 2 - BIAS;
    uint64_t digits = (uint64_t)(int64_t)(spvb_ldexp(x, -2 * half_exponent) * 0x1p52) << 10;
    uint64_t root = 0;
    uint64_t rest = 0;

    for (int i = 0; i < FRACTION_BITS + 2; i++, digits <<= 2) {
        uint64_t trial = root << 2 | 1;

        rest = rest << 2 | digits >> 62;
        root = root << 1 | (rest >= trial);
        rest -= rest >= trial ? trial : 0;
    }
    /* The last bit decides the rounding, since a root is never a tie. */
    root = (root + 1) >> 1;
    return (double)(int64_t)root * power_of_two(half_exponent - FRACTION_BITS);
}

/* The sum of square^k / (2k + odd)!, for |square| <= 1. With x * x for `square`, that is cosh(x),
 * or sinh(x) / x if `odd` is 1. With -x * x, it is cos(x) or sin(x) / x. */
static double factorial_series(double square, int odd)
{
    double sum = 1;

    for (int n = 18 + odd; n > 1; n -= 2) {
        sum = 1 + sum * (square / (n * (n - 1)));
    }
    return sum;
}

/* atanh(x) if `sign` is 1, and atan(x) if it is -1, for |x| <= SMALL_TANGENT. */
static double arc_series(double x, double sign)
{
    double square = sign * x * x;
    double sum = 0;

    for (int n = 39; n > 0; n -= 2) {
        sum = 1.0 / n + sum * square;
    }
    return x * sum;
}

double spvb_exp2(double x)
{
    if (!(spvb_abs(x) < 2000)) {
        return x < 0 ? 0 : x * 0x1p1023;
    }
    double whole = spvb_round_even(x);
    double rest = (x - whole) * SPVB_LN_2;
    double square = rest * rest;

    return spvb_ldexp(factorial_series(square, 0) + rest * factorial_series(square, 1), (int)whole);
}

/* ln(m) is 2 atanh((m - 1) / (m + 1)), where m is between 0.75 and 1.5. */
double spvb_log2(double x)
{
    if (!(x > 0)) {
        return NAN;
    }
    int exponent = exponent_of(x / 0.75);
    double m = spvb_ldexp(x, -exponent);

    return exponent + arc_series((m - 1) / (m + 1), 1) * (2 / SPVB_LN_2);
}

/* sin(x + quarters * pi / 2). Cody and Waite's reduction takes off the multiples of pi / 2 in two
 * parts, of which the first is short enough for an exact product. */
static double shifted_sine(double x, unsigned quarters)
{
    if (!(spvb_abs(x) <= 1024)) {
        return NAN;
    }
    int turns = (int)spvb_round_even(x * (2 / SPVB_PI));
    double rest = x - turns * 0x1.921fb544p0 - turns * 0x1.0b4611a626331p-34;

    quarters += (unsigned)turns;
    double value = (quarters & 1 ? 1 : rest) * factorial_series(-rest * rest, !(quarters & 1));
    return quarters & 2 ? -value : value;
}

double spvb_sin(double x)
{
    return shifted_sine(x, 0);
}

double spvb_cos(double x)
{
    return shifted_sine(x, 1);
}

/* Finds the angle in the first octant, and mirrors it. */
double spvb_atan2(double y, double x)
{
    double rise = spvb_abs(y);
    double run = spvb_abs(x);

    if (y == 0) {
        /* For a negative x, devices disagree on whether the sign of the zero picks -pi. */
        return x > 0 ? y : x < 0 && 1 / y > 0 ? SPVB_PI : NAN;
    }
    double slope = rise > run ? run / rise : rise / run;
    double angle = slope > SMALL_TANGENT ? SPVB_PI / 4 + arc_series((slope - 1) / (slope + 1), -1)
                                         : arc_series(slope, -1);

    angle = rise > run ? SPVB_PI / 2 - angle : angle;
    angle = x < 0 ? SPVB_PI - angle : angle;
    return y < 0 ? -angle : angle;
}

/* Near 0, the odd functions take a series, since their closed forms cancel there. */
double spvb_sinh(double x)
{
    if (spvb_abs(x) < 1) {
        return x * factorial_series(x * x, 1);
    }
    return (spvb_exp2(x / SPVB_LN_2) - spvb_exp2(-x / SPVB_LN_2)) / 2;
}

double spvb_cosh(double x)
{
    return (spvb_exp2(x / SPVB_LN_2) + spvb_exp2(-x / SPVB_LN_2)) / 2;
}

double spvb_asinh(double x)
{
    double root = spvb_sqrt(x * x + 1);

    if (spvb_abs(x) < SMALL_TANGENT) {
        return arc_series(x / root, 1);
    }
    return spvb_log2(spvb_abs(x) + root) * (x < 0 ? -SPVB_LN_2 : SPVB_LN_2);
}

double spvb_atanh(double x)
{
    if (spvb_abs(x) < SMALL_TANGENT) {
        return arc_series(x, 1);
    }
    return x < 1 ? spvb_log2((1 + x) / (1 - x)) * (SPVB_LN_2 / 2) : NAN;
}
