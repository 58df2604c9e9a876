// args: -T cs_6_0 --target-env vulkan1.1
// input: 0x40490fdb 12 0x00ff0f00
// expect: 3.14159265f 0x0f 4.0f 3.0f 0.25f 2.0f 17 12 7 24 42 1.5f
// require: OpStore .* Volatile
RWByteAddressBuffer Out : register(u0);
RWStructuredBuffer<uint> In : register(u1);

template <typename To, typename From>
[[vk::ext_instruction(/* OpBitcast */ 124)]]
To reinterpret(From value);

[[vk::ext_instruction(/* OpBitFieldUExtract */ 203)]]
uint field(uint base, uint offset, uint count = 8);

[[vk::ext_instruction(/* OpVectorShuffle */ 79)]]
float2 pick(float2 a, float2 b, [[vk::ext_literal]] uint x, [[vk::ext_literal]] uint y);

[[vk::ext_instruction(/* Modf */ 35, "GLSL.std.450")]]
float split(float x, [[vk::ext_reference]] float whole);

[[vk::ext_instruction(/* OpAtomicIAdd */ 234)]]
uint atomic_add([[vk::ext_reference]] uint memory, uint scope, uint semantics, uint value);

[[vk::ext_instruction(/* OpLoad */ 61)]]
vk::ext_result_id<uint> load([[vk::ext_reference]] uint memory);

[[vk::ext_instruction(/* OpStore */ 62)]]
void store([[vk::ext_reference]] uint memory, uint value, [[vk::ext_literal]] uint access);

[[vk::ext_instruction(/* OpConstant */ 43)]]
float constant([[vk::ext_literal]] float value);

groupshared uint total;

// The reference reaches the instruction through a function of one's own.
uint add_to([[vk::ext_reference, vk::ext_storage_class(/* Workgroup */ 4)]] uint memory, uint value)
{
    return atomic_add(memory, vk::WorkgroupScope, 0, value);
}

uint doubled(uint value)
{
    return 2 * load(value);
}

struct Pair {
    uint first;
    uint second;
};

[numthreads(1, 1, 1)]
void main()
{
    Out.Store(0, reinterpret<float>(In[0]));
    Out.Store(4, field(In[2], 8));
    Out.Store(8, pick(float2(1, 2), float2(3, 4), 3, 2));

    float whole = 0;
    Out.Store(16, split(2.25, whole));
    Out.Store(20, whole);

    uint before = atomic_add(In[1], vk::DeviceScope, 0, 5);
    Out.Store2(24, uint2(In[1], before));

    total = 3;
    add_to(total, 4);
    Out.Store(32, total);
    Out.Store(36, doubled(before));

    Pair pair = {1, 2};
    store(pair.second, 41, /* Volatile */ 1);
    Out.Store(40, pair.first + pair.second);
    Out.Store(44, constant(1.5));
}
