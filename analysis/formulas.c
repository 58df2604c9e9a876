/* Vulkan gives a formula the precision of its steps, so each step is rounded to the width, as on a
 * device. A step that overflows or is subnormal gives a NaN, which spreads to the result. */
#include "analysis/formulas.h"

#include "analysis/elementary.h"

#include <math.h> /* Only for NAN. */
#include <spirv/unified1/GLSL.std.450.h>

static double rounded(double value, uint32_t width)
{
    uint64_t bits = spvb_float_bits(value, width);

    return spvb_classify_float(bits, width) & (SPVB_FLOAT_ZERO | SPVB_FLOAT_NORMAL)
               ? spvb_float_value(bits, width)
               : NAN;
}

static bool is_nan(double x)
{
    return spvb_classify_float(spvb_float_bits(x, 64), 64) == SPVB_FLOAT_NAN;
}

/* Ignores a NaN, and takes -0 to be less than 0. */
static double minimum(double x, double y)
{
    return is_nan(x) || y < x || (y == x && spvb_float_bits(y, 64) >> 63) ? y : x;
}

static double maximum(double x, double y)
{
    return -minimum(-x, -y);
}

static double smooth_step(double low, double high, double x, uint32_t width)
{
    if (low >= high) {
        return NAN;
    }
    if (x <= low || x >= high) {
        return x >= high;
    }
    double t = rounded(rounded(x - low, width) / rounded(high - low, width), width);
    return rounded(t * t, width) * rounded(3 - 2 * t, width);
}

/* Undefined above the type's greatest exponent plus 1. Below its least, it may give zero. */
static double scale(double x, double exponent, uint32_t width)
{
    int bias = width == 16 ? 15 : width == 32 ? 127 : 1023;

    return exponent > -bias && exponent <= bias + 1 ? rounded(spvb_ldexp(x, (int)exponent), width)
                                                    : NAN;
}

/* Those that have only finite operands. */
static double finite_lane(uint32_t number, double x, double y, double z, uint32_t width)
{
    switch (number) {
    case GLSLstd450Fract:
        /* For a tiny negative x, some devices round to 1 and others stay below it. */
        x = rounded(x - spvb_floor(x), width);
        return x < 1 ? x : NAN;
    case GLSLstd450Radians:
        return x * (SPVB_PI / 180);
    case GLSLstd450Degrees:
        return x * (180 / SPVB_PI);
    case GLSLstd450Sin:
        return spvb_sin(x);
    case GLSLstd450Cos:
        return spvb_cos(x);
    case GLSLstd450Tan:
        return spvb_sin(x) / spvb_cos(x);
    case GLSLstd450Asin:
        return spvb_atan2(x, spvb_sqrt(1 - x * x));
    case GLSLstd450Acos:
        return spvb_atan2(spvb_sqrt(1 - x * x), x);
    case GLSLstd450Atan:
        return spvb_atan2(x, 1);
    case GLSLstd450Atan2:
        return spvb_atan2(x, y);
    case GLSLstd450Sinh:
        return spvb_sinh(x);
    case GLSLstd450Cosh:
        return spvb_cosh(x);
    case GLSLstd450Tanh:
        x = maximum(-20, minimum(x, 20));
        return spvb_sinh(x) / spvb_cosh(x);
    case GLSLstd450Asinh:
        return spvb_asinh(x);
    case GLSLstd450Acosh:
        return x >= 1 ? spvb_asinh(spvb_sqrt(x * x - 1)) : NAN;
    case GLSLstd450Atanh:
        return spvb_atanh(x);
    case GLSLstd450Pow:
        return x == 0 && y > 0 ? 0 : spvb_exp2(y * spvb_log2(x));
    case GLSLstd450Exp:
        return spvb_exp2(x / SPVB_LN_2);
    case GLSLstd450Log:
        return spvb_log2(x) * SPVB_LN_2;
    case GLSLstd450Exp2:
        return spvb_exp2(x);
    case GLSLstd450Log2:
        return spvb_log2(x);
    case GLSLstd450Sqrt:
        return spvb_sqrt(x);
    case GLSLstd450InverseSqrt:
        return x > 0 ? 1 / spvb_sqrt(x) : NAN;
    case GLSLstd450FMix:
        return rounded(x * rounded(1 - z, width), width) + rounded(y * z, width);
    case GLSLstd450SmoothStep:
        return smooth_step(x, y, z, width);
    case GLSLstd450Fma:
        return spvb_fma(x, y, z);
    case GLSLstd450Ldexp:
        return scale(x, y, width);
    default:
        return NAN;
    }
}

double spvb_glsl_lane(uint32_t number, double x, double y, double z, uint32_t width)
{
    /* NMin, NMax and NClamp come last, and are the only ones that are defined for a NaN. */
    if (number < GLSLstd450NMin && (is_nan(x) || is_nan(y) || is_nan(z))) {
        return NAN;
    }
    switch (number) {
    case GLSLstd450Round:
        /* The device chooses which way a tie goes. */
        return spvb_abs(x - spvb_trunc(x)) == 0.5 ? NAN : spvb_round_even(x);
    case GLSLstd450RoundEven:
        return spvb_round_even(x);
    case GLSLstd450Trunc:
        return spvb_trunc(x);
    case GLSLstd450Floor:
        return spvb_floor(x);
    case GLSLstd450Ceil:
        return -spvb_floor(-x);
    case GLSLstd450FAbs:
        return spvb_abs(x);
    case GLSLstd450FSign:
        return (x > 0) - (x < 0);
    case GLSLstd450Step:
        return y >= x;
    case GLSLstd450FMin:
    case GLSLstd450NMin:
        return minimum(x, y);
    case GLSLstd450FMax:
    case GLSLstd450NMax:
        return maximum(x, y);
    case GLSLstd450FClamp:
    case GLSLstd450NClamp:
        return y > z ? NAN : minimum(maximum(x, y), z);
    default:
        /* An infinity times 0 is a NaN. */
        return x * 0 + y * 0 + z * 0 == 0 ? finite_lane(number, x, y, z, width) : NAN;
    }
}

/* Devices compute x - y * trunc(x / y), or the same with floor. Where the rounding of the quotient
 * changes its whole part, as for 1 and 0.1, that is far from the remainder, so neither is given. */
double spvb_float_remainder(double x, double y, bool has_sign_of_y, uint32_t width)
{
    double quotient = y == 0 ? NAN : rounded(x / y, width);
    double rest = spvb_fma(-y, has_sign_of_y ? spvb_floor(quotient) : spvb_trunc(quotient), x);
    bool has_right_sign = rest == 0 || (rest < 0) == ((has_sign_of_y ? y : x) < 0);

    return has_right_sign && spvb_abs(rounded(rest, width)) < spvb_abs(y) ? rest : NAN;
}

static double dot(const spvb_float_vectors *vectors, const double *a, const double *b)
{
    double sum = -0.0;

    for (uint32_t i = 0; i < vectors->lanes; i++) {
        sum = rounded(sum + rounded(a[i] * b[i], vectors->width), vectors->width);
    }
    return sum;
}

static double length(const spvb_float_vectors *vectors, const double *a)
{
    return rounded(spvb_sqrt(dot(vectors, a, a)), vectors->width);
}

static double distance(const spvb_float_vectors *vectors, const double *a, const double *b)
{
    double difference[SPVB_CONSTANT_LANES];

    for (uint32_t i = 0; i < vectors->lanes; i++) {
        difference[i] = rounded(a[i] - b[i], vectors->width);
    }
    return length(vectors, difference);
}

static double refract(double incident, double normal, double cosine, double eta, uint32_t width)
{
    double sine_squared = rounded(1 - rounded(cosine * cosine, width), width);
    double k = rounded(1 - rounded(rounded(eta * eta, width) * sine_squared, width), width);
    double factor = rounded(rounded(eta * cosine, width) + rounded(spvb_sqrt(k), width), width);

    return k < 0 ? 0 : rounded(eta * incident, width) - rounded(factor * normal, width);
}

double spvb_geometric_lane(uint32_t number, const spvb_float_vectors *vectors, uint32_t lane)
{
    const double *a = vectors->operands[0];
    const double *b = vectors->operands[1];
    const double *c = vectors->operands[2];
    uint32_t width = vectors->width;
    double size = 0;

    switch (number) {
    case GLSLstd450Length:
        return length(vectors, a);
    case GLSLstd450Distance:
        return distance(vectors, a, b);
    case GLSLstd450Cross:
        return rounded(a[(lane + 1) % 3] * b[(lane + 2) % 3], width) -
               rounded(b[(lane + 1) % 3] * a[(lane + 2) % 3], width);
    case GLSLstd450Normalize:
        size = length(vectors, a);
        return size > 0 ? a[lane] / size : NAN;
    case GLSLstd450FaceForward:
        size = dot(vectors, c, b);
        return size < 0 ? a[lane] : size >= 0 ? -a[lane] : NAN;
    case GLSLstd450Reflect:
        return a[lane] - rounded(2 * dot(vectors, b, a) * b[lane], width);
    case GLSLstd450Refract:
        return refract(a[lane], b[lane], dot(vectors, b, a), c[0], width);
    default:
        return dot(vectors, a, b);
    }
}
