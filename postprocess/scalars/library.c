/* The formulas. formula.h explains their language.
 *
 * Those for OpenCL.std keep what OpenCL defines and GLSL.std.450 does not: ties, signed zeros,
 * negative bases and the like. Their precision is that of the instructions they are made of. */
#include "postprocess/scalars/formula.h"

#include <string.h>

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): a long formula is several literals. */
static const char *const formulas[] = {
    /* The core instructions that only a kernel has. */
    "OpIsFinite(f) = FAbs(a) < infinity",
    "OpIsNormal(f) = m = FAbs(a); m >= least_normal(a) && m < infinity",
    "OpSignBitSet(s) = a < 0",
    "OpLessOrGreater(ff) = a < b || a > b",
    "OpOrdered(ff) = !OpUnordered(a, b)",
    "OpUnordered(ff) = isnan(a) || isnan(b)",
    "OpSatConvertSToU(s) = saturate(a, unsigned(result))",
    "OpSatConvertUToS(u) = saturate(a, signed(result))",

    /* Conversions that are decorated with SaturatedConversion. */
    "OpSConvert(s) = saturate(a, signed(result))",
    "OpUConvert(u) = saturate(a, unsigned(result))",
    "OpConvertFToS(f) = saturate_float(a, signed(result))",
    "OpConvertFToU(f) = saturate_float(a, unsigned(result))",
    "saturate(--) = t = like(a, b);"
    "like(t, a) == a && (t < 0) == (a < 0) ? t : a < 0 ? lowest(b) : greatest(b)",
    "saturate_float(f-) = low = like(lowest(b), a); high = like(greatest(b), a);"
    "a >= high ? greatest(b) : a <= low ? lowest(b) : like(a > low && a < high ? a : 0, b)",

    /* Bit operations that take 32 bits. "long_" is for more than that. */
    "OpBitCount(u) = count_bits(word(a))",
    "long_OpBitCount(u) = count_bits(word(a)) + count_bits(word(a >> 32))",
    "OpBitReverse(u) = reverse_bits(word(a)) >> 32 - width(a)",
    "long_OpBitReverse(u) = low = like(reverse_bits(word(a >> 32)), a);"
    "like(reverse_bits(word(a)), a) << width(a) - 32 | low >> 64 - width(a)",
    "FindUMsb(u) = signed(FindUMsb(word(a)))",
    "long_FindUMsb(u) = high = word(a >> 32);"
    "signed(high == 0 ? FindUMsb(word(a)) : FindUMsb(high) + 32)",
    "FindSMsb(s) = signed(FindSMsb(signed(word(a))))",
    "long_FindSMsb(s) = long_FindUMsb(a < 0 ? ~a : a)",
    "low_bits(uu) = n = like(b, a); n == 0 ? n : greatest(a) >> width(a) - n",
    "OpBitFieldUExtract(uuu) = a >> b & low_bits(a, c)",
    "OpBitFieldSExtract(suu) = n = like(c, a); above = width(a) - n;"
    "n == 0 ? n : a << above - like(b, a) >> above",
    "OpBitFieldInsert(uuuu) = mask = low_bits(a, d); mask == 0 ? a : a & ~(mask << c) | (b & mask) "
    "<< c",

    /* OpenCL.std: floats. The prefixes "half_", "native_" and "fast_" only ask for less. */
    "acos(f) = Acos(a)",
    "acosh(f) = Acosh(a)",
    "acospi(f) = Acos(a) / pi",
    "asin(f) = Asin(a)",
    "asinh(f) = m = FAbs(a); copysign(m > 4096 ? Log(m) + 0.693147180559945 :"
    "log1p(m + m * (m / (1 + hypot(m, 1)))), a)",
    "asinpi(f) = Asin(a) / pi",
    "atan(f) = Atan(a)",
    "atan2(ff) = a == 0 && !isnan(b) ? copysign(OpSignBitSet(b) ? pi : 0, a) : Atan2(a, b)",
    "atan2pi(ff) = atan2(a, b) / pi",
    "atanh(f) = m = FAbs(a); copysign(0.5 * log1p(2 * m / (1 - m)), a)",
    "atanpi(f) = Atan(a) / pi",
    "cbrt(f) = m = FAbs(a); r = Pow(m, 0.333333333333333);"
    "m == 0 || isinf(a) ? a : copysign(r - (r - m / r / r) / 3, a)",
    "ceil(f) = Ceil(a)",
    "copysign(ff) = sign = unsigned(lowest(signed(a)));"
    "cast(unsigned(a) & ~sign | unsigned(b) & sign, a)",
    "cos(f) = Cos(a)",
    "cosh(f) = Cosh(a)",
    "cospi(f) = Sin(pi * (0.5 - FAbs(a - 2 * RoundEven(a * 0.5))))",
    "degrees(f) = a * 57.2957795130823209",
    "divide(ff) = a / b",
    "exp(f) = Exp(a)",
    "exp10(f) = Exp2(a * 3.32192809488736235)",
    "exp2(f) = Exp2(a)",
    "expm1(f) = FAbs(a) >= 0.25 ? Exp(a) - 1 :"
    "a * (1 + a / 2 * (1 + a / 3 * (1 + a / 4 * (1 + a / 5 * (1 + a / 6 * (1 + a / 7))))))",
    "fabs(f) = FAbs(a)",
    "fclamp(fff) = NClamp(a, b, c)",
    "fdim(ff) = a <= b ? 0 : a - b",
    "floor(f) = Floor(a)",
    "fma(fff) = Fma(a, b, c)",
    "fmax(ff) = NMax(a, b)",
    "fmax_common(ff) = FMax(a, b)",
    "fmin(ff) = NMin(a, b)",
    "fmin_common(ff) = FMin(a, b)",
    "fmod(ff) = FAbs(a) < FAbs(b) ? a : copysign(a % b, a)",
    "fract(f-) = whole = Floor(a); store(b, whole); rest = a - whole;"
    "isinf(a) || a == 0 ? copysign(0, a) : rest >= 1 ? cast(unsigned(like(1, a)) - 1, a) : rest",
    "frexp(f-) = finite = OpIsFinite(a); store(b, finite ? exponent(a) : 0);"
    "finite ? significand(a) : a",
    "hypot(ff) = x = FAbs(a); y = FAbs(b); most = x < y ? y : x; ratio = (x < y ? x : y) / most;"
    "isinf(a) || isinf(b) ? infinity : x == 0 ? y : most * Sqrt(1 + ratio * ratio)",
    "ilogb(f) = e = exponent(a); a == 0 ? lowest(e) : OpIsFinite(a) ? e - 1 : greatest(e)",
    /* Three factors, each of which a float holds, lead from any float to any other. */
    "ldexp(fs) = n = SClamp(b, 3 - 3 * bias(a), 3 * bias(a) - 3); third = n / 3; one = like(1, a);"
    "factor = Ldexp(one, third); a * factor * factor * Ldexp(one, n - 2 * third)",
    "log(f) = Log(a)",
    "log10(f) = Log2(a) * 0.301029995663981195",
    /* Near 0 this is the series of 2 * atanh(s). */
    "log1p(f) = s = a / (2 + a); q = s * s; FAbs(a) >= 0.5 ? Log(1 + a) : 2 * s * (1 + q *"
    "(0.333333333 + q * (0.2 + q * (0.142857143 + q * (0.111111111 + q * (0.090909091 + q / "
    "13))))))",
    "log2(f) = Log2(a)",
    "logb(f) = a == 0 ? -infinity : OpIsFinite(a) ? like(exponent(a) - 1, a) : FAbs(a)",
    "mad(fff) = Fma(a, b, c)",
    "maxmag(ff) = x = FAbs(a); y = FAbs(b); x > y ? a : y > x ? b : NMax(a, b)",
    "minmag(ff) = x = FAbs(a); y = FAbs(b); x < y ? a : y < x ? b : NMin(a, b)",
    "mix(fff) = FMix(a, b, c)",
    "modf(f-) = whole = Trunc(a); store(b, whole); copysign(isinf(a) ? 0 : a - whole, a)",
    "nan(u) = like(not_a_number, result)",
    "nextafter(ff) = bits = unsigned(a); OpUnordered(a, b) ? a + b : a == b ? b :"
    "a == 0 ? copysign(cast(like(1, bits), a), b) : cast((a < b) == (a > 0) ? bits + 1 : bits - 1, "
    "a)",
    "magnitude_power(ff) = m = FAbs(a); m == 1 || b == 0 ? 1 :"
    "isnan(b) ? b : m == 0 && b < 0 ? infinity : Pow(m, b)",
    "pow(ff) = p = magnitude_power(a, b); whole = Trunc(b) == b;"
    "a < 0 && !isinf(a) && !whole ? not_a_number :"
    "whole && Trunc(b * 0.5) != b * 0.5 ? copysign(p, a) : p",
    "pown(fs) = p = magnitude_power(a, like(b, a)); (b & 1) == 1 ? copysign(p, a) : p",
    "powr(ff) = a < 0 ? not_a_number : a == 0 && b < 0 ? infinity : Pow(a, b)",
    "radians(f) = a * 0.017453292519943296",
    "recip(f) = 1 / a",
    "remainder(ff) = r = Fma(-RoundEven(a / b), b, a);"
    "isinf(b) && !isinf(a) ? a : r == 0 ? copysign(r, a) : r",
    "rint(f) = RoundEven(a)",
    "rootn(fs) = p = magnitude_power(a, 1 / like(b, a));"
    "(b & 1) == 1 ? copysign(p, a) : b == 0 || a < 0 ? not_a_number : p",
    "round(f) = t = Trunc(a); FAbs(a - t) >= 0.5 ? t + FSign(a) : t",
    "rsqrt(f) = InverseSqrt(a)",
    "sign(f) = a > 0 ? 1 : a < 0 ? -1 : isnan(a) ? 0 : a",
    "sin(f) = Sin(a)",
    "sincos(f-) = store(b, Cos(a)); Sin(a)",
    "sinh(f) = m = FAbs(a); e = expm1(m); m >= 1 ? Sinh(a) : copysign(0.5 * (e + e / (e + 1)), a)",
    "sinpi(f) = r = a - 2 * RoundEven(a * 0.5); m = FAbs(r);"
    "copysign(Sin(pi * (m > 0.5 ? 1 - m : m)), m == 0 || m == 1 ? a : r)",
    "smoothstep(fff) = SmoothStep(a, b, c)",
    "sqrt(f) = Sqrt(a)",
    "step(ff) = Step(a, b)",
    "tan(f) = Tan(a)",
    "tanh(f) = m = FAbs(a); e = expm1(-2 * m); copysign(e / (e + 2), a)",
    "tanpi(f) = sinpi(a) / cospi(a)",
    "trunc(f) = Trunc(a)",

    "cross(ff) = Cross(a, b)",
    "distance(ff) = Distance(a, b)",
    "length(f) = Length(a)",
    "normalize(f) = Length(a) == 0 ? a : Normalize(a)",

    /* OpenCL.std: integers. */
    "s_abs(-) = SAbs(a)",
    "u_abs(-) = a",
    "s_abs_diff(ss) = a > b ? a - b : b - a",
    "u_abs_diff(uu) = a > b ? a - b : b - a",
    "s_add_sat(ss) = sum = a + b; ((sum ^ a) & (sum ^ b)) < 0 ? limit_of(a) : sum",
    "u_add_sat(uu) = a + UMin(b, ~a)",
    "s_sub_sat(ss) = rest = a - b; ((a ^ b) & (a ^ rest)) < 0 ? limit_of(a) : rest",
    "u_sub_sat(uu) = a - UMin(a, b)",
    "limit_of(s) = a < 0 ? lowest(a) : greatest(a)",
    "s_clamp(---) = SClamp(a, b, c)",
    "u_clamp(---) = UClamp(a, b, c)",
    "s_hadd(ss) = (a & b) + ((a ^ b) >> 1)",
    "u_hadd(uu) = (a & b) + ((a ^ b) >> 1)",
    "s_rhadd(ss) = (a | b) - ((a ^ b) >> 1)",
    "u_rhadd(uu) = (a | b) - ((a ^ b) >> 1)",
    "s_max(--) = SMax(a, b)",
    "u_max(--) = UMax(a, b)",
    "s_min(--) = SMin(a, b)",
    "u_min(--) = UMin(a, b)",
    "s_mul24(ss) = a * b",
    "u_mul24(uu) = a * b",
    "s_mad24(sss) = a * b + c",
    "u_mad24(uuu) = a * b + c",
    "s_mul_hi(ss) = high_product(a, b)",
    "u_mul_hi(uu) = high_product(a, b)",
    "s_mad_hi(sss) = high_product(a, b) + c",
    "u_mad_hi(uuu) = high_product(a, b) + c",
    /* The sum fits if its high half only repeats the sign of the low one. */
    "s_mad_sat(sss) = low = a * b + c; carry = like(unsigned(low) < unsigned(c), a);"
    "high = high_product(a, b) + (c >> width(a) - 1) + carry;"
    "high == low >> width(a) - 1 ? low : limit_of(high)",
    "u_mad_sat(uuu) = high_product(a, b) == 0 ? u_add_sat(a * b, c) : greatest(a)",
    "s_upsample(su) = like(a, result) << width(a) | like(b, result)",
    "u_upsample(uu) = like(a, result) << width(a) | like(b, result)",
    "clz(u) = width(a) - 1 - FindUMsb(a)",
    "ctz(u) = FindUMsb(~a & a - 1) + 1",
    "popcount(u) = count_bits(a)",
    "rotate(uu) = n = b % width(a); a << n | a >> (width(a) - n) % width(a)",
    "bitselect(uuu) = cast(a & ~c | b & c, result)",
    "select(--s) = c != 0 ? b : a",
    "select_lanes(--s) = c < 0 ? b : a",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

const char *spvb_find_formula(const char *name, size_t length)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(formulas); i++) {
        const char *text = formulas[i];
        if (text[0] == name[0] && strncmp(text, name, length) == 0 && text[length] == '(') {
            return text + length + 1;
        }
    }
    return NULL;
}
