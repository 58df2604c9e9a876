/* The Interlocked intrinsics, and the methods of that name of a byte-address buffer. */
#include "execution/intrinsics/probes.h"

/* Each call finds `a` in its invocation's cell, and gives the cell's new value and `old`. */
static const char source[] =
    "[[vk::binding(1)]] StructuredBuffer<int64_t2> In;\n"
    "[[vk::binding(2)]] RWStructuredBuffer<S> Cells;\n"
    "[[vk::binding(3)]] RWByteAddressBuffer Bytes;\n"
    "#define IN_CELL(call) Cells[id] = a, old = 0, call, int64_t2(Cells[id], old)\n"
    "#define IN_BYTES(call) Bytes.Store(at, a), old = 0, call, int64_t2(Bytes.Load<S>(at), old)\n"
    "[shader(\"compute\")] [numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex) {\n"
    "    S a = (S)In[id].x, b = (S)In[id].y, old;\n"
    "    uint at = 8 * id + 8;\n"
    "    PROBES }\n";

static const int64_t inputs[2][2] = {{-6, 12}, {5, 3}};

typedef enum old_value {
    OLD_IS_OPTIONAL,
    OLD_IS_GIVEN,
    OLD_IS_ABSENT,
} old_value;

typedef struct operation {
    const char *name;
    const char *operands;
    old_value old;
    int64_t result;
} operation;

static void add_forms(probe_list *list, const char *call, const operation *row, int64_t a)
{
    if (row->old != OLD_IS_GIVEN) {
        append_probes(
            list, PROBES({format_text("%s, %s))", call, row->operands), {(double)row->result}}));
    }
    if (row->old != OLD_IS_ABSENT) {
        append_probes(list,
                      PROBES({format_text("%s, %s, old))", call, row->operands),
                              {(double)row->result, (double)a}}));
    }
}

static probe_list integer_operations(const scalar_type *type, int64_t a, int64_t b)
{
    const operation rows[] = {
        {"Add", "b", OLD_IS_OPTIONAL, wrapped(type, (uint64_t)(a + b))},
        {"And", "b", OLD_IS_OPTIONAL, a & b},
        {"CompareExchange", "a, b", OLD_IS_GIVEN, b},
        {"CompareExchange", "b, 1", OLD_IS_GIVEN, a},
        {"CompareStore", "a, b", OLD_IS_ABSENT, b},
        {"CompareStore", "b, 1", OLD_IS_ABSENT, a},
        {"Exchange", "b", OLD_IS_GIVEN, b},
        {"Max", "b", OLD_IS_OPTIONAL, greater(type, a, b)},
        {"Min", "b", OLD_IS_OPTIONAL, lesser(type, a, b)},
        {"Or", "b", OLD_IS_OPTIONAL, a | b},
        {"Xor", "b", OLD_IS_OPTIONAL, a ^ b},
    };
    probe_list list = {0};

    for (const operation *row = rows; row < rows + SPVB_COUNT_OF(rows); row++) {
        add_forms(&list, format_text("IN_CELL(Interlocked%s(Cells[id]", row->name), row, a);
        add_forms(&list,
                  format_text(
                      "IN_BYTES(Bytes.Interlocked%s%s(at", row->name, type->bits == 64 ? "64" : ""),
                  row,
                  a);
    }
    return list;
}

static probe_list float_operations(double a, double b)
{
    return PROBES({"IN_CELL(InterlockedExchange(Cells[id], b, old))", {b, a}},
                  {"IN_BYTES(Bytes.InterlockedExchangeFloat(at, b, old))", {b, a}},
                  {"IN_BYTES(Bytes.InterlockedCompareExchangeFloatBitwise(at, a, b, old))", {b, a}},
                  {"IN_BYTES(Bytes.InterlockedCompareExchangeFloatBitwise(at, b, 1, old))", {a, a}},
                  {"IN_BYTES(Bytes.InterlockedCompareStoreFloatBitwise(at, a, b))", {b}},
                  {"IN_BYTES(Bytes.InterlockedCompareStoreFloatBitwise(at, b, 1))", {a}});
}

static void check_operations(const scalar_type *type)
{
    uint64_t cells[2] = {0};
    uint64_t bytes[3] = {0};
    gpu_resource resources[] = {input_buffer(inputs, sizeof inputs).resources[0],
                                gpu_storage_buffer(0, 2, cells, sizeof cells),
                                gpu_storage_buffer(0, 3, bytes, sizeof bytes)};
    batch atomics = {source, type, .inputs = {GPU_RESOURCES(resources)}};

    for (size_t id = 0; id < SPVB_COUNT_OF(inputs); id++) {
        int64_t a = wrapped(type, (uint64_t)inputs[id][0]);
        int64_t b = wrapped(type, (uint64_t)inputs[id][1]);
        atomics.probes[id] = type->family == HLSL_FLOATING ? float_operations((double)a, (double)b)
                                                           : integer_operations(type, a, b);
    }
    check_batch(&atomics);
}

static void each_operation_on_each_type(void **state)
{
    (void)state;
    check_operations(&(scalar_type){"float", HLSL_FLOATING, 32});
    for (size_t i = 0; i < SPVB_COUNT_OF(integer_types); i++) {
        if (integer_types[i].bits >= 32) {
            check_operations(&integer_types[i]);
        }
    }
}

int test_atomics(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_operation_on_each_type)};

    return cmocka_run_group_tests_name("atomics", tests, NULL, NULL);
}
