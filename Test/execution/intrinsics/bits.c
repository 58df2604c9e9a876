/* Intrinsics that reinterpret, pack and unpack bits. */
#include "execution/intrinsics/probes.h"

#include <stdlib.h>
#include <string.h>

static const char source[] =
    "[[vk::binding(1)]] StructuredBuffer<uint4> In;\n"
    "[shader(\"compute\")] [numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) {\n"
    "    uint4 a = In[0];\n"
    "    int4 n = In[1];\n"
    "    uint2 low, high;\n"
    "    PROBES }\n";

static const struct {
    uint32_t a[4];
    int32_t n[4];
} inputs = {{0xc1fe7f03, 0x40200581, 0x8100ff10, 0x3e00c100}, {-200, 300, -5, 100}};

static double float_of(uint32_t bits)
{
    float real;

    memcpy(&real, &bits, sizeof real);
    return real;
}

static uint32_t bits_of(float real)
{
    uint32_t bits;

    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static double double_of(uint32_t low, uint32_t high)
{
    uint64_t bits = (uint64_t)high << 32 | low;
    double real;

    memcpy(&real, &bits, sizeof real);
    return real;
}

/* -5 is 0xc500 as a half. */
static probe_list reinterpretations(const scalar_type *type, int32_t n)
{
    bool is_float = type->family == HLSL_FLOATING;
    uint32_t word = is_float ? bits_of((float)n) : (uint32_t)n;
    uint16_t half = is_float ? 0xc500 : (uint16_t)n;

    if (type->bits == 16) {
        return PROBES({"asint16((S)n.z)", {(int16_t)half}},
                      {"asuint16((S)n.z)", {half}},
                      {is_float ? "asfloat16((S)n.z)" : "asfloat16((S)(0xc505 + n.z))", {-5}});
    }
    return PROBES(
        {"asint((S)n.z)", {(int32_t)word}},
        {"asuint((S)n.z)", {word}},
        {"asfloat((S)n.z * 0x1000000)", {is_float ? n * 0x1000000 : float_of(word << 24)}});
}

static int byte(uint64_t word, int index)
{
    return (uint8_t)(word >> 8 * index);
}

static int signed_byte(uint32_t word, int index)
{
    return (byte(word, index) ^ 0x80) - 0x80;
}

static uint32_t packed(const int32_t *lanes, int32_t low, int32_t high)
{
    uint32_t word = 0;

    for (int i = 0; i < 4; i++) {
        int32_t raised = lanes[i] < low ? low : lanes[i];
        word |= (uint32_t)(uint8_t)(raised > high ? high : raised) << 8 * i;
    }
    return word;
}

static probe_list packings(const int32_t *n)
{
    return PROBES({"(uint)pack_s8((vector<S, 4>)n)", {packed(n, INT32_MIN, INT32_MAX)}},
                  {"(uint)pack_u8((vector<S, 4>)n)", {packed(n, INT32_MIN, INT32_MAX)}});
}

static probe_list clamped_packings(const int32_t *n)
{
    return PROBES({"(uint)pack_clamp_s8((vector<S, 4>)n)", {packed(n, INT8_MIN, INT8_MAX)}},
                  {"(uint)pack_clamp_u8((vector<S, 4>)n)", {packed(n, 0, UINT8_MAX)}});
}

static void check_with_type(const scalar_type *type)
{
    batch bits = {source,
                  type,
                  .probes[0] = reinterpretations(type, inputs.n[2]),
                  .inputs = input_buffer(&inputs, sizeof inputs)};

    if (type->family != HLSL_FLOATING) {
        append_probes(bits.probes, packings(inputs.n));
    }
    /* A uint16_t has no negative lanes to clamp. */
    if (type->family == HLSL_SIGNED_INTEGER ||
        (type->family != HLSL_FLOATING && type->bits == 32)) {
        append_probes(bits.probes, clamped_packings(inputs.n));
    }
    check_batch(&bits);
}

static void each_type_of_16_or_32_bits(void **state)
{
    (void)state;
    for (size_t i = 0; real_types[i].bits < 64; i++) {
        check_with_type(&real_types[i]);
    }
    for (size_t i = 0; integer_types[i].bits < 64; i++) {
        check_with_type(&integer_types[i]);
    }
}

static double dot_of_bytes(uint32_t a, uint32_t b, bool is_signed)
{
    int sum = 0;

    for (int i = 0; i < 4; i++) {
        sum += is_signed ? signed_byte(a, i) * signed_byte(b, i) : byte(a, i) * byte(b, i);
    }
    return sum;
}

static double masked_difference(uint32_t reference, uint64_t source_bytes)
{
    int sum = 0;

    for (int i = 0; i < 4; i++) {
        sum += byte(reference, i) ? abs(byte(reference, i) - byte(source_bytes, i)) : 0;
    }
    return sum;
}

#define FOUR(function, word)                                                                       \
    function(word, 0), function(word, 1), function(word, 2), function(word, 3)

static probe_list fixed_types(const uint32_t *a, const int32_t *n)
{
    uint64_t xy = (uint64_t)a[1] << 32 | a[0];
    uint64_t sum = xy + ((uint64_t)a[3] << 32 | a[2]);

    return PROBES(
        {"AddUint64(a.xy, a.zw)", {(uint32_t)sum, (uint32_t)(sum >> 32)}},
        {"D3DCOLORtoUBYTE4(float4(1, 2, 3, 4) * n.w / 400)", {191, 127, 63, 255}},
        {"asdouble(a.xz, a.yw)", {double_of(a[0], a[1]), double_of(a[2], a[3])}},
        {"asuint(asdouble(a.xz, a.yw), low, high), uint4(low, high)", {a[0], a[2], a[1], a[3]}},
        {"dot2add((half2)n.xy / 8, (half2)n.zw / 8, n.w)",
         {(n[0] * n[2] + n[1] * n[3]) / 64.0 + n[3]}},
        {"dot4add_i8packed(a.x, a.y, n.x)", {dot_of_bytes(a[0], a[1], true) + n[0]}},
        {"dot4add_u8packed(a.x, a.y, n.y)", {dot_of_bytes(a[0], a[1], false) + n[1]}},
        {"f16tof32(uint2(a.w, a.w >> 16))", {-2.5, 1.5}},
        {"f32tof16(n.zw / 2.0)", {0xc100, 0x5240}},
        {"msad4(a.z, a.xy, uint4(0, 0, 0, n.w))",
         {masked_difference(a[2], xy),
          masked_difference(a[2], xy >> 8),
          masked_difference(a[2], xy >> 16),
          masked_difference(a[2], xy >> 24) + n[3]}},
        {"unpack_s8s16((int8_t4_packed)a.x)", {FOUR(signed_byte, a[0])}},
        {"unpack_s8s32((int8_t4_packed)a.x)", {FOUR(signed_byte, a[0])}},
        {"unpack_u8u16((uint8_t4_packed)a.x)", {FOUR(byte, a[0])}},
        {"unpack_u8u32((uint8_t4_packed)a.x)", {FOUR(byte, a[0])}});
}

static void intrinsics_of_fixed_types(void **state)
{
    (void)state;
    check_batch(&(batch){source,
                         .probes[0] = fixed_types(inputs.a, inputs.n),
                         .inputs = input_buffer(&inputs, sizeof inputs)});
}

int test_bits(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_of_16_or_32_bits),
        cmocka_unit_test(intrinsics_of_fixed_types),
    };

    return cmocka_run_group_tests_name("bits", tests, NULL, NULL);
}
