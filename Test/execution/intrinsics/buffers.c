/* The methods of structured and byte-address buffers, and memory that is reached by its address. */
#include "execution/intrinsics/probes.h"

static void structured_and_byte_buffers(void **state)
{
    (void)state;
    static const char source[] =
        "[[vk::binding(1)]] ByteAddressBuffer Bytes;\n"
        "[[vk::binding(1)]] StructuredBuffer<uint2> Pairs;\n"
        "[[vk::binding(2)]] RWByteAddressBuffer Written;\n"
        "[[vk::binding(3), vk::counter_binding(4)]] RWStructuredBuffer<uint> Counted;\n"
        "[[vk::binding(5), vk::counter_binding(6)]] ConsumeStructuredBuffer<uint> Source;\n"
        "[[vk::binding(7), vk::counter_binding(8)]] AppendStructuredBuffer<uint> Target;\n"
        "[shader(\"compute\")] [numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) {\n"
        "    uint2 size;\n"
        "    PROBES }\n";
    static const uint32_t words[] = {10, 11, 12, 13, 14, 15};
    uint32_t written[4] = {0};
    uint32_t elements[3][3] = {{1, 2, 3}, {7, 8, 9}, {0}};
    int32_t counts[] = {5, 3, 1};
    gpu_resource resources[] = {
        input_buffer(words, sizeof words).resources[0],
        gpu_storage_buffer(0, 2, written, sizeof written),
        gpu_storage_buffer(0, 3, elements[0], sizeof *elements),
        gpu_storage_buffer(0, 4, &counts[0], sizeof *counts),
        gpu_storage_buffer(0, 5, elements[1], sizeof *elements),
        gpu_storage_buffer(0, 6, &counts[1], sizeof *counts),
        gpu_storage_buffer(0, 7, elements[2], sizeof *elements),
        gpu_storage_buffer(0, 8, &counts[2], sizeof *counts),
    };
    probe_list probes = PROBES(
        {"Bytes.Load(4)", {11}},
        {"Bytes.Load2(8)", {12, 13}},
        {"Bytes.Load3(4)", {11, 12, 13}},
        {"Bytes.Load4(8)", {12, 13, 14, 15}},
        {"Bytes.Load<uint16_t3>(4)", {11, 0, 12}},
        {"Bytes.GetDimensions(size.x), size.x", {sizeof words}},
        {"Written.Store4(0, uint4(1, 2, 3, 4)), Written.Load4(0)", {1, 2, 3, 4}},
        {"Written.Store3(0, 5), Written.Load4(0)", {5, 5, 5, 4}},
        {"Written.Store2(4, 6), Written.Load4(0)", {5, 6, 6, 4}},
        {"Written.Store(4, 7), Written.Load4(0)", {5, 7, 6, 4}},
        {"Written.Store(8, int2(8, 9)), Written.Load4(0)", {5, 7, 8, 9}},
        {"Pairs.Load(1)", {12, 13}},
        {"Pairs.GetDimensions(size.x, size.y), size", {3, 8}},
        {"Counted.Load(2)", {3}},
        {"Counted.IncrementCounter()", {5}},
        {"Counted.IncrementCounter()", {6}},
        {"Counted.DecrementCounter()", {6}},
        {"Source.Consume()", {9}},
        {"Target.Append(Source.Consume()), Target.Append(4), Target.GetDimensions(size.x, size.y), "
         "size",
         {3, 4}});

    check_batch(&(batch){source, .probes[0] = probes, .inputs = {GPU_RESOURCES(resources)}});
    assert_memory_equal(elements[2], ((uint32_t[]){0, 8, 4}), sizeof *elements);
    assert_memory_equal(counts, ((int32_t[]){6, 1, 3}), sizeof counts);
}

static void memory_at_an_address(void **state)
{
    (void)state;
    static const char source[] =
        "struct Base { uint first; };\n"
        "struct Derived : Base { uint second; };\n"
        "struct Other { int numbers[3]; };\n"
        "struct Constants { uint64_t address; };\n"
        "[[vk::push_constant]] Constants Given;\n"
        "[shader(\"compute\")] [numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) {\n"
        "    vk::BufferPointer<Derived> derived = vk::BufferPointer<Derived>(Given.address);\n"
        "    vk::BufferPointer<Base> base = vk::static_pointer_cast<Base>(derived);\n"
        "    vk::BufferPointer<Other> other = vk::reinterpret_pointer_cast<Other>(derived);\n"
        "    PROBES }\n";
    uint32_t words[] = {10, 11, 12, 13};
    uint64_t address = 0;
    gpu_resource buffer = gpu_storage_buffer(0, 1, words, sizeof words);
    probe_list probes =
        PROBES({"vk::RawBufferLoad(Given.address + 4)", {11}},
               {"vk::RawBufferLoad<uint2>(Given.address + 8, 8)", {12, 13}},
               {"vk::RawBufferStore<uint>(Given.address + 12, 7), base.Get().first", {10}},
               {"other.Get().numbers[2]", {12}});

    buffer.address = &address;
    check_batch(&(batch){
        source,
        .probes[0] = probes,
        .inputs = {&buffer, 1, .push_constants = &address, .push_constants_size = sizeof address}});
    assert_int_equal(words[3], 7);
}

int test_buffers(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(structured_and_byte_buffers),
        cmocka_unit_test(memory_at_an_address),
    };

    return cmocka_run_group_tests_name("buffers", tests, NULL, NULL);
}
