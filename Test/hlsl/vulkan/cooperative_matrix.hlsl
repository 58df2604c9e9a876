// args: -T cs_6_0 --target-env vulkan1.3 -fspv-use-vulkan-memory-model
// require: OpMemoryModel Logical Vulkan
// require: OpCooperativeMatrixStoreKHR
// require: OpCooperativeMatrixLengthKHR %uint %
// The module is valid only once its memory model is changed.
template <uint Value>
using Id = vk::integral_constant<uint, Value>;

using Tile [[vk::ext_capability(/* VulkanMemoryModel */ 5345)]] =
    vk::SpirvOpaqueType</* OpTypeCooperativeMatrixKHR */ 4456, float, Id<vk::SubgroupScope>, Id<8>, Id<8>, Id<2> >;

[[vk::ext_instruction(/* OpCompositeConstruct */ 80)]] Tile fill(float value);
[[vk::ext_instruction(/* OpFAdd */ 129)]] Tile add(Tile a, Tile b);
[[vk::ext_instruction(/* OpCooperativeMatrixStoreKHR */ 4458)]]
void store([[vk::ext_reference]] float first, Tile tile, uint layout, uint stride);

template <class Matrix> uint __builtin_spv_CooperativeMatrixLengthKHR();

RWStructuredBuffer<float> Out;

[numthreads(8, 1, 1)]
void main()
{
    Tile tile = fill(Out[0]);
    for (int i = 0; i < Out[1]; i++) {
        tile = add(tile, tile);
    }
    store(Out[0], tile, 0, 8);
    Out[64] = __builtin_spv_CooperativeMatrixLengthKHR<Tile>();
}
