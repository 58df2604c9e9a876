/* Arithmetic: lane by lane, and on whole vectors and matrices. */
#include "execution/intrinsics/probes.h"

#include <math.h>

/* Invocation i keeps lane i of each result. A scalar T has only that lane. */
static const char lanewise_source[] =
    "[[vk::binding(1)]] StructuredBuffer<WIDE4> In;\n"
    "#define LANE(x) ((WIDE4)x)[id]\n"
    "#define INPUT(i) (T)In[i] PART\n"
    "[shader(\"compute\")] [numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {\n"
    "    T a = INPUT(0), b = INPUT(1), c = INPUT(2), odd = INPUT(3), x, y;\n"
    "    PROBES }\n";

static const char *const shapes[] = {"vector<S, 4>", "S", "matrix<S, 2, 2>"};

static const double real_inputs[4][4] = {
    {1.75, -2.5, 0.5, -0.625},
    {-0.75, 1.5, 0.25, -2},
    {1.25, 3.5, 4, 0.5},
    {NAN, -INFINITY, 0, -3},
};

static const int64_t integer_inputs[4][4] = {
    {-7, 0x1200, 0, INT64_C(0x500000060)},
    {3, -20, 9, 5},
    {50, -2, 12, 70},
};

static double mantissa(double x)
{
    return frexp(x, &(int){0});
}

static double smooth(double t)
{
    return t <= 0 ? 0 : fmin(1, t) * fmin(1, t) * (3 - 2 * fmin(1, t));
}

static probe_list reals(double a, double b, double c, double odd)
{
    return PROBES({"abs(a)", {fabs(a)}},
                  {"acos(a / 4)", {acos(a / 4)}},
                  {"asin(a / 4)", {asin(a / 4)}},
                  {"atan(a)", {atan(a)}},
                  {"atan2(a, b)", {atan2(a, b)}},
                  {"ceil(a)", {ceil(a)}},
                  {"clamp(a, b, c)", {fmin(fmax(a, b), c)}},
                  {"clamp(odd, b, c)", {fmin(fmax(odd, b), c)}},
                  {"cos(a)", {cos(a)}},
                  {"cosh(a)", {cosh(a)}},
                  {"degrees(a)", {a * 180 / M_PI}},
                  {"exp(a)", {exp(a)}},
                  {"exp2(a)", {exp2(a)}},
                  {"floor(a)", {floor(a)}},
                  {"fma(a, b, c)", {a * b + c}},
                  {"fmod(a, b)", {fmod(a, b)}},
                  {"frac(a)", {a - floor(a)}},
                  {"frexp(a, x)", {mantissa(a)}},
                  {"x", {logb(a) + 1}},
                  {"isfinite(odd)", {isfinite(odd) != 0}},
                  {"isinf(odd)", {isinf(odd) != 0}},
                  {"isnan(odd)", {isnan(odd) != 0}},
                  {"isnormal(odd)", {isnormal(odd) != 0}},
                  {"ldexp(a, b)", {a * exp2(b)}},
                  {"lerp(a, b, c)", {a + c * (b - a)}},
                  {"log(c)", {log(c)}},
                  {"log10(c)", {log10(c)}},
                  {"log2(c)", {log2(c)}},
                  {"mad(a, b, c)", {a * b + c}},
                  {"max(a, b)", {fmax(a, b)}},
                  {"max(odd, b)", {fmax(odd, b)}},
                  {"min(a, b)", {fmin(a, b)}},
                  {"min(a, odd)", {fmin(a, odd)}},
                  {"modf(a, x)", {a - trunc(a)}},
                  {"x", {trunc(a)}},
                  {"pow(c, b)", {pow(c, b)}},
                  {"radians(a * 32)", {a * 32 * M_PI / 180}},
                  {"rcp(a)", {1 / a}},
                  {"round(a)", {nearbyint(a)}},
                  {"rsqrt(c)", {1 / sqrt(c)}},
                  {"saturate(a)", {fmin(fmax(a, 0), 1)}},
                  {"saturate(odd)", {0}},
                  {"select(a < 0, b, c)", {a < 0 ? b : c}},
                  {"sign(a - 0.5)", {(a > 0.5) - (a < 0.5)}},
                  {"sin(a)", {sin(a)}},
                  {"sincos(a, x, y), x", {sin(a)}},
                  {"y", {cos(a)}},
                  {"sinh(a)", {sinh(a)}},
                  {"smoothstep(b, c, a)", {smooth((a - b) / (c - b))}},
                  {"sqrt(c)", {sqrt(c)}},
                  {"step(a, b)", {b >= a}},
                  {"tan(b)", {tan(b)}},
                  {"tanh(a)", {tanh(a)}},
                  {"trunc(a)", {trunc(a)}});
}

static double count_bits(const scalar_type *type, uint64_t bits)
{
    return __builtin_popcountll(bits << (64 - type->bits));
}

/* Of a negative number, the highest bit that is clear. */
static double highest_bit(const scalar_type *type, int64_t value)
{
    uint64_t bits = (uint64_t)(type->family == HLSL_SIGNED_INTEGER && value < 0 ? ~value : value);

    return bits ? (uint32_t)(63 - __builtin_clzll(bits)) : UINT32_MAX;
}

static int64_t reversed(const scalar_type *type, uint64_t bits)
{
    uint64_t result = 0;

    for (uint32_t i = 0; i < type->bits; i++) {
        result = result << 1 | (bits >> i & 1);
    }
    return wrapped(type, result);
}

static probe_list integers(const scalar_type *type, int64_t a, int64_t b, int64_t c)
{
    bool is_negative = type->family == HLSL_SIGNED_INTEGER && a < 0;

    return PROBES(
        {"abs(a)", {(double)(is_negative ? -a : a)}},
        {"and(a, b - 3)", {a && b != 3}},
        {"clamp(a, b, c)", {(double)lesser(type, greater(type, a, b), c)}},
        {"countbits(a)", {count_bits(type, (uint64_t)a)}},
        {"firstbithigh(a)", {highest_bit(type, a)}},
        {"firstbitlow(a)", {a ? (uint32_t)__builtin_ctzll((uint64_t)a) : UINT32_MAX}},
        {"mad(a, b, c)", {(double)wrapped(type, (uint64_t)a * (uint64_t)b + (uint64_t)c)}},
        {"max(a, b)", {(double)greater(type, a, b)}},
        {"min(a, b)", {(double)lesser(type, a, b)}},
        {"NonUniformResourceIndex(a)", {(double)a}},
        {"or(a, b - 3)", {a || b != 3}},
        {"or(a, b - 9)", {a || b != 9}},
        {"reversebits(a)", {(double)reversed(type, (uint64_t)a)}},
        {"reversebits(a) & 0x7fff", {(double)(reversed(type, (uint64_t)a) & 0x7fff)}},
        {"select(b < 6, a, c)", {(double)(greater(type, b, 6) != b ? a : c)}},
        {"sign(a)", {is_negative ? -1 : a != 0}});
}

static double tolerance_for(const scalar_type *type)
{
    if (type->family != HLSL_FLOATING) {
        return 0;
    }
    return type->bits == 16 ? 1e-2 : 1e-3;
}

/* Only 32 bits are tried in every shape. */
static void check_lanewise(batch lanewise, const char *wide_type)
{
    lanewise.macro = "LANE";
    lanewise.tolerance = tolerance_for(lanewise.type);
    for (size_t i = 0; i < (lanewise.type->bits == 32 ? SPVB_COUNT_OF(shapes) : 1); i++) {
        lanewise.source = format_text("#define WIDE4 %s4\ntypedef %s T;\n#define PART %s\n%s",
                                      wide_type,
                                      shapes[i],
                                      i == 1 ? "[id]" : "",
                                      lanewise_source);
        check_batch(&lanewise);
    }
}

static void floats_lane_by_lane(void **state)
{
    (void)state;
    const double(*in)[4] = real_inputs;
    batch lanewise = {.inputs = input_buffer(real_inputs, sizeof real_inputs)};

    for (int i = 0; i < 4; i++) {
        lanewise.probes[i] = reals(in[0][i], in[1][i], in[2][i], in[3][i]);
        append_probes(&lanewise.probes[i], PROBES({"NonUniformResourceIndex(a)", {in[0][i]}}));
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(real_types); i++) {
        lanewise.type = &real_types[i];
        check_lanewise(lanewise, "double");
    }
}

static void integers_lane_by_lane(void **state)
{
    (void)state;
    batch lanewise = {.inputs = input_buffer(integer_inputs, sizeof integer_inputs)};

    for (size_t i = 0; i < SPVB_COUNT_OF(integer_types); i++) {
        const scalar_type *type = &integer_types[i];
        for (int lane = 0; lane < 4; lane++) {
            lanewise.probes[lane] = integers(type,
                                             wrapped(type, (uint64_t)integer_inputs[0][lane]),
                                             wrapped(type, (uint64_t)integer_inputs[1][lane]),
                                             wrapped(type, (uint64_t)integer_inputs[2][lane]));
        }
        lanewise.type = type;
        check_lanewise(lanewise, "int64_t");
    }
}

static const char whole_source[] =
    "[[vk::binding(1)]] StructuredBuffer<double4> In;\n"
    "[shader(\"compute\")] [numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) {\n"
    "    vector<S, 4> a = (vector<S, 4>)In[0], b = (vector<S, 4>)In[1];\n"
    "    matrix<S, 2, 3> m = {a.xyz, b.xyz};\n"
    "    matrix<S, 2, 2> square = {b};\n"
    "    vector<S, 2> up = {0, b.y};\n"
    "    PROBES }\n";

static const double whole_inputs[2][4] = {{2, 3, 6, 5}, {7, 1, 4, 9}};

static double dot(const double *a, const double *b, int count)
{
    return count ? a[0] * b[0] + dot(a + 1, b + 1, count - 1) : 0;
}

static probe_list products(const double *a, const double *b)
{
    return PROBES(
        {"all(a)", {1}},
        {"all(a - 3)", {0}},
        {"any(a - 3)", {1}},
        {"any(a * 0)", {0}},
        {"dot(a, b)", {dot(a, b, 4)}},
        {"dot(a.x, b.x)", {a[0] * b[0]}},
        {"dst(a, b)", {1, a[1] * b[1], a[2], b[3]}},
        {"mul(a.x, b.xy)", {a[0] * b[0], a[0] * b[1]}},
        {"mul(a, b)", {dot(a, b, 4)}},
        {"mul(m, b.yzw)", {dot(a, b + 1, 3), dot(b, b + 1, 3)}},
        {"mul(a.zw, m)",
         {a[2] * a[0] + a[3] * b[0], a[2] * a[1] + a[3] * b[1], a[2] * a[2] + a[3] * b[2]}},
        {"mul(square, m)[1].xy", {b[2] * a[0] + b[3] * b[0], b[2] * a[1] + b[3] * b[1]}},
        {"transpose(m)[2]", {a[2], b[2]}});
}

static probe_list geometry(const double *a, const double *b)
{
    double length = hypot(a[0], a[1]);
    double cosine = a[1] / 4;

    return PROBES(
        {"cross(a.xyz, b.xyz)",
         {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}},
        {"determinant(square)", {b[0] * b[3] - b[1] * b[2]}},
        {"distance(a.xy, b.xy)", {hypot(a[0] - b[0], a[1] - b[1])}},
        {"faceforward(a.xy, b.xy, -a.zw)", {a[0], a[1]}},
        {"faceforward(a.xy, b.xy, a.zw)", {-a[0], -a[1]}},
        {"length(a.xy)", {length}},
        {"lit(a.x, a.y, b.z)", {1, a[0], pow(a[1], b[2]), 1}},
        {"lit(-a.x, a.y, b.z)", {1, 0, 0, 1}},
        {"normalize(a.xy)", {a[0] / length, a[1] / length}},
        {"reflect(a.xy / -4, up)", {a[0] / -4, cosine}},
        {"refract(a.xy / -4, up, b.y / 2)", {a[0] / -8, -sqrt(1 - (1 - cosine * cosine) / 4)}});
}

static void check_whole(const scalar_type *type)
{
    batch whole = {whole_source,
                   type,
                   .probes[0] = products(whole_inputs[0], whole_inputs[1]),
                   .tolerance = tolerance_for(type),
                   .inputs = input_buffer(whole_inputs, sizeof whole_inputs)};

    if (type->family == HLSL_FLOATING) {
        append_probes(whole.probes, geometry(whole_inputs[0], whole_inputs[1]));
    }
    check_batch(&whole);
}

static void whole_vectors_and_matrices(void **state)
{
    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(real_types); i++) {
        check_whole(&real_types[i]);
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(integer_types); i++) {
        check_whole(&integer_types[i]);
    }
}

int test_maths(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_lane_by_lane),
        cmocka_unit_test(integers_lane_by_lane),
        cmocka_unit_test(whole_vectors_and_matrices),
    };

    return cmocka_run_group_tests_name("maths", tests, NULL, NULL);
}
