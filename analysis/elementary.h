/* The elementary functions of doubles. The core library does not link libm, whose last bits also
 * differ between systems. These use only +, -, * and /, so they give the same bits everywhere, as
 * long as the C compiler rounds each operation to a double: see cmake/CompileOptions.cmake.
 *
 * Arguments must be finite and not subnormal. One outside the domain gives a NaN. Rounding and the
 * square root are exact; the rest is good to about 12 digits, for arguments that a float can hold,
 * since GLSL.std.450 has those functions only for 16 and 32 bits. */
#ifndef SPVB_ANALYSIS_ELEMENTARY_H
#define SPVB_ANALYSIS_ELEMENTARY_H

#define SPVB_PI 3.14159265358979323846
#define SPVB_LN_2 0.69314718055994530942

static inline double spvb_abs(double x)
{
    return x > 0 ? x : 0 - x;
}

/* These three take any double, and keep the sign of a zero. */
double spvb_trunc(double x);
double spvb_floor(double x);
double spvb_round_even(double x);

/* a * b + c, without rounding the product. A NaN if a factor is close to overflow. */
double spvb_fma(double a, double b, double c);

/* x * 2^exponent, for an exponent between -2044 and 2046. */
double spvb_ldexp(double x, int exponent);

double spvb_sqrt(double x);
double spvb_exp2(double x);
double spvb_log2(double x);

/* A NaN beyond 1024, where a device's own result has few correct digits. */
double spvb_sin(double x);
double spvb_cos(double x);

double spvb_atan2(double y, double x);
double spvb_sinh(double x);
double spvb_cosh(double x);
double spvb_asinh(double x);
double spvb_atanh(double x);

#endif
