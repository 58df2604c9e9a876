/* The pass `scalars` on a kernel's maths in a shader: each function at its edge values, against the
 * C library. */
#include "operation_table.h"

#include "analysis/numbers.h"

#include <math.h>

static const double pi = 3.14159265358979323846;

static const double edges[] = {0,    -0.0,    0x1p-13, 0.3125,   -0.5,      0.4999999701976776,
                               1,    -1,      1.5,     2,        -2.5,      -3,
                               7.25, 8388609, -1e30,   INFINITY, -INFINITY, NAN};

enum {
    EDGES = SPVB_COUNT_OF(edges),
    SETS = EDGES * EDGES
};

typedef enum demand {
    TRUTH, /* A bool. */
    EXACT, /* With the sign of a zero. */
    VALUE, /* Exact, but for that sign. */
    CLOSE,
    /* Close, if the operands are moderate and the result is finite: all that Vulkan promises of
     * the instructions that it is made of. */
    USUAL,
} demand;

#define CL(name, operands) "OpExtInst %T %opencl " name " " operands "|OpBitcast %I $"
#define CL1(name) CL(name, "%a")
#define CL2(name) CL(name, "%a %b")
#define CL3(name) CL(name, "%a %b %c")
/* %d holds the integer n. */
#define WITH_INTEGER(name) "OpConvertFToS %W %d|" CL(name, "%a $")
#define STORED(name) "OpExtInst %T %opencl " name " %a %cell|OpLoad %T %cell|OpBitcast %I $"
#define AS_FLOAT "|OpConvertSToF %T $|OpBitcast %I $"

#define OPERATIONS(X)                                                                              \
    X("OpIsFinite %B %a", TRUTH, isfinite(a))                                                      \
    X("OpIsNormal %B %a", TRUTH, isnormal(a))                                                      \
    X("OpSignBitSet %B %a", TRUTH, signbit(a))                                                     \
    X("OpLessOrGreater %B %a %b", TRUTH, islessgreater(a, b))                                      \
    X("OpOrdered %B %a %b", TRUTH, !isunordered(a, b))                                             \
    X("OpUnordered %B %a %b", TRUTH, isunordered(a, b))                                            \
    X(CL1("fabs"), EXACT, fabs(a))                                                                 \
    X(CL1("ceil"), EXACT, ceil(a))                                                                 \
    X(CL1("floor"), EXACT, floor(a))                                                               \
    X(CL1("trunc"), EXACT, trunc(a))                                                               \
    X(CL1("rint"), EXACT, rint(a))                                                                 \
    X(CL1("round"), EXACT, round(a))                                                               \
    X(CL1("sign"), EXACT, isnan(a) ? 0 : a == 0 ? a : copysign(1, a))                              \
    X(CL1("logb"), EXACT, logb(a))                                                                 \
    X(CL2("copysign"), EXACT, copysign(a, b))                                                      \
    X(CL2("fmin"), VALUE, fmin(a, b))                                                              \
    X(CL2("fmax"), VALUE, fmax(a, b))                                                              \
    X(CL2("maxmag"), VALUE, fabs(a) > fabs(b) ? a : fabs(b) > fabs(a) ? b : fmax(a, b))            \
    X(CL2("minmag"), VALUE, fabs(a) < fabs(b) ? a : fabs(b) < fabs(a) ? b : fmin(a, b))            \
    X(CL2("nextafter"), EXACT, next_after(a, b, bits))                                             \
    X(CL("modf", "%a %cell"), EXACT, copysign(isinf(a) ? 0 : a - trunc(a), a))                     \
    X(STORED("modf"), EXACT, trunc(a))                                                             \
    X(CL("fract", "%a %cell"), CLOSE, isinf(a) ? 0 : a - floor(a))                                 \
    X(STORED("fract"), EXACT, floor(a))                                                            \
    X(CL("frexp", "%a %word"), EXACT, frexp(a, &exponent))                                         \
    X(CL("frexp", "%a %word") "|OpLoad %W %word" AS_FLOAT, EXACT, isfinite(a) ? exponent : 0)      \
    X("OpExtInst %W %opencl ilogb %a" AS_FLOAT, USUAL, logb(a))                                    \
    X(WITH_INTEGER("ldexp"), EXACT, ldexp(a, n))                                                   \
    X(CL2("fdim"), CLOSE, fdim(a, b))                                                              \
    X(CL2("hypot"), CLOSE, hypot(a, b))                                                            \
    X(CL2("fmod"), USUAL, fmod(a, b))                                                              \
    X(CL2("remainder"), USUAL, remainder(a, b))                                                    \
    X(CL3("fma"), USUAL, a *b + c)                                                                 \
    X(CL3("mad"), USUAL, a *b + c)                                                                 \
    X(CL3("mix"), USUAL, a + (b - a) * c)                                                          \
    X(CL2("step"), USUAL, b >= a)                                                                  \
    X(CL("fclamp", "%c %a %b"), USUAL, a <= b ? fmin(fmax(c, a), b) : NAN)                         \
    X(CL1("sqrt"), USUAL, sqrt(a))                                                                 \
    X(CL1("rsqrt"), USUAL, 1 / sqrt(a))                                                            \
    X(CL1("native_recip"), USUAL, 1 / a)                                                           \
    X(CL2("half_divide"), USUAL, a / b)                                                            \
    X(CL1("degrees"), USUAL, a * 180 / pi)                                                         \
    X(CL1("radians"), USUAL, a *pi / 180)

/* GLSL.std.450 has no doubles for what these are made of. */
#define TRANSCENDENTALS(X)                                                                         \
    X(CL1("cbrt"), CLOSE, cbrt(a))                                                                 \
    X(CL1("exp"), CLOSE, exp(a))                                                                   \
    X(CL1("exp2"), CLOSE, exp2(a))                                                                 \
    X(CL1("exp10"), CLOSE, pow(10, a))                                                             \
    X(CL1("expm1"), CLOSE, expm1(a))                                                               \
    X(CL1("log"), USUAL, log(a))                                                                   \
    X(CL1("log2"), USUAL, log2(a))                                                                 \
    X(CL1("log10"), USUAL, log10(a))                                                               \
    X(CL1("log1p"), CLOSE, log1p(a))                                                               \
    X(CL2("pow"), CLOSE, pow(a, b))                                                                \
    X(CL2("powr"), USUAL, a > 0 ? pow(a, b) : NAN)                                                 \
    X(WITH_INTEGER("pown"), CLOSE, pow(a, n))                                                      \
    X(WITH_INTEGER("rootn"), USUAL,                                                                \
      n % 2 ? copysign(pow(fabs(a), 1.0 / n), a)                                                   \
      : n   ? pow(a, 1.0 / n)                                                                      \
            : NAN)                                                                                   \
    X(CL1("sin"), USUAL, sin(a))                                                                   \
    X(CL1("native_cos"), USUAL, cos(a))                                                            \
    X(CL1("tan"), USUAL, tan(a))                                                                   \
    X(CL("sincos", "%a %cell"), USUAL, sin(a))                                                     \
    X(STORED("sincos"), USUAL, cos(a))                                                             \
    X(CL1("sinpi"), CLOSE, sin_pi(a))                                                              \
    X(CL1("cospi"), CLOSE, sin_pi(fmod(a, 2) + 0.5))                                               \
    X(CL1("tanpi"), USUAL, sin_pi(a) / sin_pi(a + 0.5))                                            \
    X(CL1("asin"), USUAL, asin(a))                                                                 \
    X(CL1("acos"), USUAL, acos(a))                                                                 \
    X(CL1("atan"), USUAL, atan(a))                                                                 \
    X(CL1("asinpi"), USUAL, asin(a) / pi)                                                          \
    X(CL1("acospi"), USUAL, acos(a) / pi)                                                          \
    X(CL1("atanpi"), USUAL, atan(a) / pi)                                                          \
    X(CL2("atan2"), USUAL, atan2(a, b))                                                            \
    X(CL2("atan2pi"), USUAL, atan2(a, b) / pi)                                                     \
    X(CL1("sinh"), CLOSE, sinh(a))                                                                 \
    X(CL1("cosh"), CLOSE, cosh(a))                                                                 \
    X(CL1("tanh"), CLOSE, tanh(a))                                                                 \
    X(CL1("asinh"), CLOSE, asinh(a))                                                               \
    X(CL1("acosh"), USUAL, acosh(a))                                                               \
    X(CL1("atanh"), CLOSE, atanh(a))

#define TEXT(text, demand, value) text,
#define DEMAND(text, demand, value) demand,
#define COUNT(text, demand, value) +1 // NOLINT(bugprone-macro-parentheses)
/* NOLINTNEXTLINE(bugprone-suspicious-missing-comma) */
static const char *const operations[] = {OPERATIONS(TEXT) TRANSCENDENTALS(TEXT)};
static const demand demands[] = {OPERATIONS(DEMAND) TRANSCENDENTALS(DEMAND)};

static double next_after(double a, double b, uint32_t bits)
{
    return bits == 32 ? nextafterf((float)a, (float)b) : nextafter(a, b);
}

static double sin_pi(double a)
{
    return isfinite(a) && a == trunc(a) ? 0 : sin(pi * fmod(a, 2));
}

// NOLINTNEXTLINE(readability-function-*): a table.
static void evaluate(const uint64_t *operands, uint32_t bits, double *results)
{
    const double a = spvb_float_value(operands[0], bits);
    const double b = spvb_float_value(operands[1], bits);
    const double c = spvb_float_value(operands[2], bits);
    const int n = (int)spvb_float_value(operands[3], bits);
    int exponent = 0;

#define RESULT(text, demand, value) *results++ = (value);
    OPERATIONS(RESULT)
    TRANSCENDENTALS(RESULT)
}

static bool meets(demand wanted, uint64_t result, double expected, uint32_t bits, bool is_moderate)
{
    double actual = spvb_float_value(result, bits);

    if (wanted == TRUTH) {
        return result == (expected != 0);
    }
    expected = bits == 32 ? (float)expected : expected;
    if (wanted == USUAL && (!is_moderate || !isfinite(expected))) {
        return true;
    }
    if (isnan(expected) || isnan(actual)) {
        return isnan(expected) && isnan(actual);
    }
    if (wanted <= VALUE || isinf(expected)) {
        return actual == expected && (wanted == VALUE || !signbit(actual) == !signbit(expected));
    }
    /* Vulkan bounds the absolute error of a sine, and of those like it. */
    return fabs(actual - expected) <=
           (wanted == USUAL ? 1e-3 * fmax(fabs(expected), 1) : 1e-4 * fabs(expected) + 1e-37);
}

static void check(operation_table table)
{
    static const double integers[] = {0, 1, 2, 3, -1, -2, -3, 20};
    const uint32_t bits = table.float_bits;
    table_operands operands[SETS] = {0};
    double expected[SPVB_COUNT_OF(operations)];
    size_t wrong = 0;

    for (size_t set = 0; set < SETS; set++) {
        operands[set][0] = spvb_float_bits(edges[set / EDGES], bits);
        operands[set][1] = spvb_float_bits(edges[set % EDGES], bits);
        operands[set][2] = spvb_float_bits(0.75, bits);
        operands[set][3] = spvb_float_bits(integers[set % SPVB_COUNT_OF(integers)], bits);
    }
    table.scalar = format_text("OpTypeFloat %u", bits);
    table.globals = "%cell = OpVariable %ptr_Private_T Private\n"
                    "%word = OpVariable %ptr_Private_W Private";
    table.operations = operations;
    table.operation_count = bits == 64 ? 0 OPERATIONS(COUNT) : SPVB_COUNT_OF(operations);
    const uint64_t *actual = run_table(&table, operands[0], SETS);

    for (size_t set = 0; set < SETS; set++) {
        double a = edges[set / EDGES];
        double b = edges[set % EDGES];
        evaluate(operands[set], bits, expected);
        for (size_t i = 0; i < table.operation_count; i++, actual++) {
            if (!meets(demands[i], *actual, expected[i], bits, fabs(a) < 8 && fabs(b) < 8) &&
                wrong++ < 2000) {
                print_error("%s of %g %g %g is %.9g, not %.9g\n", operations[i], a, b,
                            spvb_float_value(operands[set][3], bits),
                            spvb_float_value(*actual, bits), expected[i]);
            }
        }
    }
    assert_int_equal(wrong, 0);
}

static void floats(void **state)
{
    (void)state;
    check((operation_table){.float_bits = 32});
}

static void vectors_of_floats_optimized(void **state)
{
    (void)state;
    check((operation_table){.float_bits = 32, .lanes = 5, .optimizes = true});
}

static void doubles(void **state)
{
    (void)state;
    check((operation_table){.float_bits = 64, .target = "vulkan1.3"});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats),
        cmocka_unit_test(vectors_of_floats_optimized),
        cmocka_unit_test(doubles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
