// args: -T cs_6_0 --target-env vulkan1.1
// input: 200 100
// expect: 44 100 200 300 8
// require: OpCapability Int8
// forbid: OpCapability Int16
RWStructuredBuffer<uint> Out : register(u0);
RWStructuredBuffer<uint> In : register(u1);

template <uint Value>
using Number = vk::Literal<vk::integral_constant<uint, Value> >;

using byte [[vk::ext_capability(/* Int8 */ 39)]] = vk::SpirvType</* OpTypeInt */ 21, 1, 1, Number<8>, Number<0> >;
using unused [[vk::ext_capability(/* Int16 */ 22)]] = vk::SpirvType<21, 2, 2, Number<16>, Number<0> >;

template <typename T, uint Length>
using Array = vk::SpirvOpaqueType</* OpTypeArray */ 28, T, vk::integral_constant<uint, Length> >;

template <typename T>
using SharedPointer = vk::SpirvOpaqueType</* OpTypePointer */ 32, Number</* Workgroup */ 4>, T>;

template <typename To, typename From>
[[vk::ext_instruction(/* OpUConvert */ 113)]] To resize(From value);
[[vk::ext_instruction(/* OpIAdd */ 128)]] byte add(byte a, byte b);
[[vk::ext_instruction(/* OpCompositeConstruct */ 80)]] Array<uint, 2> pair(uint a, uint b);
template <typename T>
[[vk::ext_instruction(/* OpCompositeExtract */ 81)]] uint part(T whole, [[vk::ext_literal]] uint index);
[[vk::ext_instruction(/* OpCopyObject */ 83)]] SharedPointer<uint> address_of([[vk::ext_reference]] uint memory);
[[vk::ext_instruction(/* OpLoad */ 61)]] uint load(SharedPointer<uint> pointer);

[[vk::ext_type_def(7, /* OpTypeVector */ 23)]]
void define_vector([[vk::ext_reference]] uint lane, [[vk::ext_literal]] uint count);
[[vk::ext_instruction(/* OpCompositeConstruct */ 80)]] vk::ext_type<7> lanes(uint a, uint b);

groupshared uint sum;

[numthreads(1, 1, 1)]
void main()
{
    byte wrapped = add(resize<byte>(In[0]), resize<byte>(In[1]));
    Out[0] = resize<uint>(wrapped);

    Array<uint, 2> both = pair(In[0], In[1]);
    Out[1] = part(both, 1);

    define_vector(sum, 2);
    Out[2] = part(lanes(In[0], In[1]), 0);

    SharedPointer<uint> pointer = address_of(sum);
    sum = In[0] + In[1];
    Out[3] = load(pointer);
    Out[4] = sizeof(byte[8]);
}
