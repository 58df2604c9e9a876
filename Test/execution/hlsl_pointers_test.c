/* vk::BufferPointer, vk::RawBufferLoad and vk::RawBufferStore, on the memory of a real buffer. */
#include "harness/gpu.h"
#include "harness/program.h"

enum {
    WORD_COUNT = 32,
};

#define ROOT(type)                                                                                 \
    "struct Pushed { " type " root; };\n"                                                          \
    "[[vk::push_constant]] Pushed pushed;\n"
#define MAIN "[numthreads(1, 1, 1)] void main()\n"

#define FLAGS "-T cs_6_0 -fspv-target-env=vulkan1.2 "

/* Each word of the memory starts as its index. The shader gets its address as a push constant. */
static void check_memory(const char *shader, const char *flags, const uint32_t *expected,
                         size_t size)
{
    uint32_t memory[WORD_COUNT];
    uint64_t address = 0;
    gpu_resource resources[] = {gpu_storage_buffer(0, 0, memory, sizeof memory)};

    for (uint32_t i = 0; i < WORD_COUNT; i++) {
        memory[i] = i;
    }
    resources[0].address = &address;
    gpu_dispatch(&(gpu_compute){.shader.words = compile_text("pointers.hlsl", shader, flags),
                                .inputs = {GPU_RESOURCES(resources), .push_constants = &address,
                                           .push_constants_size = sizeof address}});
    assert_memory_equal(memory, expected, size);
}

static void check_every_way(const char *shader, const uint32_t *expected, size_t size)
{
    check_memory(shader, FLAGS, expected, size);
    check_memory(shader, FLAGS "-O3", expected, size);
    check_memory(shader, FLAGS "-fspv-debug=vulkan-with-source", expected, size);
}

static void members_are_read_and_written(void **state)
{
    static const uint32_t expected[] = {13, 1, 2, 3, 4, 9, 6, 8, 0, 0x39, 10, 1};

    (void)state;
    check_every_way(
        "struct Data {\n"
        "    uint first; uint3 rest; uint list[4]; bool flag;\n"
        "    uint low : 4; uint high : 4;\n"
        "    void bump() { first++; }\n"
        "};\n" ROOT(
            "vk::BufferPointer<Data, 16>") "void set(out uint target) { target = 9; }\n" MAIN "{\n"
                                           "    vk::BufferPointer<Data, 16> data = pushed.root;\n"
                                           "    Data copy = data.Get();\n"
                                           "    data.Get().first = copy.rest.z + copy.low;\n"
                                           "    data.Get().bump();\n"
                                           "    set(data.Get().list[copy.rest.x]);\n"
                                           "    InterlockedAdd(data.Get().list[3], 1);\n"
                                           "    data.Get().flag = !copy.flag;\n"
                                           "    data.Get().high = 3;\n"
                                           "    vk::BufferPointer<bool>((uint64_t)data + 44).Get() "
                                           "= copy.flag;\n"
                                           "}\n",
        expected, sizeof expected);
}

/* It does not end in null: lavapipe crashes on such a loop, also on one from glslang. */
static void a_list_is_linked_and_walked(void **state)
{
    static const uint32_t expected[] = {4 + 8 + 12, 3};

    (void)state;
    check_every_way(
        "typedef struct Node Node;\n"
        "typedef vk::BufferPointer<Node> Link;\n"
        "struct Node { uint value; Link next; };\n" ROOT(
            "uint64_t") "static Link head;\n"
                        "Link node(uint i) { return Link(pushed.root + i * sizeof(Node)); }\n"
                        "void push(inout Link list, Link item) { item.Get().next = list; list = "
                        "item; }\n" MAIN "{\n"
                        "    if (!(bool)head) head = node(0);\n"
                        "    for (uint i = 1; i < 4; i++) push(head, node(i));\n"
                        "    uint2 sums = 0;\n"
                        "    for (Link each = head; uint64_t(each) != pushed.root; each = "
                        "each.Get().next)\n"
                        "        sums += uint2(each.Get().value, 1);\n"
                        "    vk::RawBufferStore(pushed.root, sums);\n"
                        "}\n",
        expected, sizeof expected);
}

static void structs_point_at_one_another(void **state)
{
    static const uint32_t expected[] = {4, 1};

    (void)state;
    check_every_way("struct Odd;\n"
                    "struct Even { uint value; vk::BufferPointer<Odd> odd; };\n"
                    "struct Odd { uint value; vk::BufferPointer<Even> even[2]; };\n" ROOT(
                        "vk::BufferPointer<Even>") MAIN
                    "{\n"
                    "    Even even = (Even)0;\n"
                    "    bool was_null = !(bool)even.odd;\n"
                    "    even.odd = vk::BufferPointer<Odd>((uint64_t)pushed.root + 16);\n"
                    "    Odd odd = {even.odd.Get().value, pushed.root, pushed.root};\n"
                    "    even.odd.Get() = odd;\n"
                    "    even.odd.Get().even[was_null].Get().value = odd.value * was_null;\n"
                    "}\n",
                    expected, sizeof expected);
}

static void casts_keep_the_address(void **state)
{
    static const uint32_t expected[] = {1, 0x3f800000, 5, 3};

    (void)state;
    check_every_way(
        "struct Base { uint a; };\n"
        "struct Derived : Base { uint b; };\n" ROOT(
            "vk::BufferPointer<Derived, 16>") "template <typename T> T read(vk::BufferPointer<T> "
                                              "from) { return from.Get(); }\n" MAIN "{\n"
                                              "    vk::static_pointer_cast<Base, "
                                              "4>(pushed.root).Get().a = pushed.root.Get().b;\n"
                                              "    "
                                              "vk::reinterpret_pointer_cast<float2>(pushed.root)."
                                              "Get().y = 1;\n"
                                              "    vk::BufferPointer<uint4> all = "
                                              "vk::reinterpret_pointer_cast<uint4>(pushed.root);\n"
                                              "    all.Get().z += read(all).w;\n"
                                              "}\n",
        expected, sizeof expected);
}

static void raw_access_follows_the_layout_flags(void **state)
{
    static const char shader[] = "struct Item { uint a; uint3 list[2]; };\n" ROOT("uint64_t") MAIN
        "{\n"
        "    Item item = vk::RawBufferLoad<Item>(pushed.root, 16);\n"
        "    uint2x2 square = vk::RawBufferLoad<uint2x2>(pushed.root + 16);\n"
        "    vk::RawBufferStore<uint>(pushed.root, item.list[1].x);\n"
        "    vk::RawBufferStore(pushed.root + 4, square[0][1], 4);\n"
        "    vk::RawBufferStore(pushed.root + 8, vk::RawBufferLoad(pushed.root + 80));\n"
        "}\n";
    static const uint32_t usual[] = {8, 6, 20, 3};
    static const uint32_t packed_rows[] = {4, 5, 20, 3};

    (void)state;
    check_every_way(shader, usual, sizeof usual);
    check_memory(shader, FLAGS "-fvk-use-scalar-layout -Zpr", packed_rows, sizeof packed_rows);
}

static void inline_spirv_moves_structs_through_its_own_pointers(void **state)
{
    static const uint32_t expected[] = {4, 1, 2, 3, 0, 5};

    (void)state;
    check_every_way("struct Pair { uint a; [[vk::ext_decorate(35, 16)]] uint b; };\n"
                    "using Pointer = vk::SpirvOpaqueType<32, "
                    "vk::Literal<vk::integral_constant<uint, 5349> >, Pair>;\n"
                    "[[vk::ext_instruction(124)]] Pointer at(uint64_t address);\n"
                    "[[vk::ext_instruction(61)]] Pair load(Pointer from, [[vk::ext_literal]] uint "
                    "access, [[vk::ext_literal]] uint alignment);\n"
                    "[[vk::ext_instruction(62)]] void store(Pointer to, Pair value);\n" ROOT(
                        "uint64_t") MAIN "{\n"
                                         "    Pair old = load(at(pushed.root), 2, 16);\n"
                                         "    Pair swapped = {old.b, old.a};\n"
                                         "    store(at(pushed.root), swapped);\n"
                                         "}\n",
                    expected, sizeof expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_are_read_and_written),
        cmocka_unit_test(a_list_is_linked_and_walked),
        cmocka_unit_test(structs_point_at_one_another),
        cmocka_unit_test(casts_keep_the_address),
        cmocka_unit_test(raw_access_follows_the_layout_flags),
        cmocka_unit_test(inline_spirv_moves_structs_through_its_own_pointers),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
