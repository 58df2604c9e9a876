/* Intrinsics that see other invocations, in one wave of 4 by 2 threads. */
#include "execution/intrinsics/probes.h"

/* `id` counts the wave's lanes: the left quad's four, and then the right one's. */
static const char source[] =
    "[[vk::binding(1)]] StructuredBuffer<int64_t> In;\n"
    "#define WHOLE(x) (int64_t)x\n"
    "[shader(\"compute\")] [numthreads(4, 2, 1)] void main(uint2 thread : SV_GroupThreadID) {\n"
    "    uint id = thread.x / 2 * 4 + thread.y * 2 + thread.x % 2;\n"
    "    S a = (S)In[id];\n"
    "    vector<S, 2> v = {1, a};\n"
    "    matrix<S, 2, 2> m = {2, 3, v};\n"
    "    PROBES }\n";

static const int64_t inputs[GPU_SUBGROUP_SIZE] = {3, -2, 5, -1, 2, -4, 1, 6};

/* Of the lanes before `end`. */
typedef struct totals {
    double sum;
    double product;
    double least;
    double greatest;
    double conjunction;
    double disjunction;
    double parity;
} totals;

static totals totals_of(const scalar_type *type, const int64_t *a, uint32_t end)
{
    uint64_t sum = 0;
    uint64_t product = 1;
    int64_t least = a[0];
    int64_t greatest = a[0];
    int64_t conjunction = -1;
    int64_t disjunction = 0;
    int64_t parity = 0;

    for (uint32_t i = 0; i < end; i++) {
        sum += (uint64_t)a[i];
        product *= (uint64_t)a[i];
        least = lesser(type, least, a[i]);
        greatest = greater(type, greatest, a[i]);
        conjunction &= a[i] | 24;
        disjunction |= a[i] & 30;
        parity ^= a[i];
    }
    return (totals){(double)wrapped(type, sum),
                    (double)wrapped(type, product),
                    (double)least,
                    (double)greatest,
                    (double)conjunction,
                    (double)disjunction,
                    (double)parity};
}

static probe_list numbers(const scalar_type *type, const int64_t *a, uint32_t id)
{
    totals all = totals_of(type, a, GPU_SUBGROUP_SIZE);
    totals before = totals_of(type, a, id);
    probe_list list = PROBES({"QuadReadAcrossDiagonal(a)", {(double)a[id ^ 3]}},
                             {"QuadReadAcrossX(v).y", {(double)a[id ^ 1]}},
                             {"QuadReadAcrossY(m)._22", {(double)a[id ^ 2]}},
                             {"QuadReadLaneAt(a, 2)", {(double)a[(id & 4) + 2]}},
                             {"WaveActiveAllEqual(v).x", {true}},
                             {"WaveActiveAllEqual(v).y", {false}},
                             {"WaveActiveMax(a)", {all.greatest}},
                             {"WaveActiveMin(v).y", {all.least}},
                             {"WaveActiveProduct(a)", {all.product}},
                             {"WaveActiveSum(m)._22", {all.sum}},
                             {"WavePrefixProduct(a)", {before.product}},
                             {"WavePrefixSum(v).y", {before.sum}},
                             {"WaveReadLaneAt(a, (id + 3) % 8)", {(double)a[(id + 3) % 8]}},
                             {"WaveReadLaneFirst(m)._22", {(double)a[0]}});

    if (type->family != HLSL_FLOATING) {
        append_probes(&list,
                      PROBES({"WaveActiveBitAnd(a | 24)", {all.conjunction}},
                             {"WaveActiveBitOr(a & 30)", {all.disjunction}},
                             {"WaveActiveBitXor(v).y", {all.parity}}));
    }
    return list;
}

static void check_numbers(const scalar_type *type)
{
    batch wave = {source, type, "WHOLE", .inputs = input_buffer(inputs, sizeof inputs)};
    int64_t a[GPU_SUBGROUP_SIZE];

    for (uint32_t id = 0; id < GPU_SUBGROUP_SIZE; id++) {
        a[id] = wrapped(type, (uint64_t)inputs[id]);
    }
    for (uint32_t id = 0; id < GPU_SUBGROUP_SIZE; id++) {
        wave.probes[id] = numbers(type, a, id);
    }
    check_batch(&wave);
}

static void waves_of_numbers(void **state)
{
    (void)state;
    for (size_t i = 0; i < SPVB_COUNT_OF(real_types); i++) {
        check_numbers(&real_types[i]);
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(integer_types); i++) {
        check_numbers(&integer_types[i]);
    }
}

static probe_list votes(uint32_t id, uint32_t positive)
{
    uint32_t before = positive & ((1U << id) - 1);

    return PROBES({"QuadAll(a < 6)", {id < 4}},
                  {"QuadAny(a == 5)", {id < 4}},
                  {"uint2(WaveActiveAllTrue(a > 0), WaveActiveAllTrue(a < 9))", {false, true}},
                  {"uint2(WaveActiveAnyTrue(a > 0), WaveActiveAnyTrue(a > 9))", {true, false}},
                  {"WaveActiveBallot(a > 0)", {positive}},
                  {"WaveActiveCountBits(a > 0)", {__builtin_popcount(positive)}},
                  {"WaveGetLaneCount()", {GPU_SUBGROUP_SIZE}},
                  {"WaveGetLaneIndex()", {id}},
                  {"WaveIsFirstLane()", {id == 0}},
                  {"WaveMultiPrefixCountBits(a > 0, uint4(id < 3 ? 0x07 : 0xf8, 0, 0, 0))",
                   {__builtin_popcount(before & (id < 3 ? 0x07 : 0xf8))}},
                  {"WavePrefixCountBits(a > 0)", {__builtin_popcount(before)}});
}

/* Each row and each column of a quad has its own difference in `a`. A coarse
 * derivative may take any of them, so it gets a plane. */
static probe_list derivatives(uint32_t id)
{
    double across = (double)(inputs[id | 1] - inputs[id & ~1U]);
    double down = (double)(inputs[id | 2] - inputs[id & ~2U]);

    return PROBES({"ddx_fine(a)", {across}},
                  {"ddy_fine(v)", {0, down}},
                  {"ddx(PLANE)", {3}},
                  {"ddx_coarse(PLANE)", {3}},
                  {"ddy(PLANE)", {-7}},
                  {"ddy_coarse(PLANE)", {-7}},
                  {"fwidth(PLANE)", {10}});
}

static void votes_and_derivatives(void **state)
{
    (void)state;
    batch wave = {format_text("#define PLANE (S)thread.x * 3 - (S)thread.y * 7\n%s", source),
                  .inputs = input_buffer(inputs, sizeof inputs)};
    uint32_t positive = 0;

    for (uint32_t id = 0; id < GPU_SUBGROUP_SIZE; id++) {
        positive |= (uint32_t)(inputs[id] > 0) << id;
    }
    for (uint32_t id = 0; id < GPU_SUBGROUP_SIZE; id++) {
        wave.probes[id] = votes(id, positive);
        append_probes(&wave.probes[id], derivatives(id));
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(real_types); i++) {
        wave.type = &real_types[i];
        check_batch(&wave);
    }
}

int test_waves(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waves_of_numbers),
        cmocka_unit_test(votes_and_derivatives),
    };

    return cmocka_run_group_tests_name("waves", tests, NULL, NULL);
}
