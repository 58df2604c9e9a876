// A cooperative matrix chooses Vulkan's memory model without a flag. Its loads and stores are as
// coherent as their memory, whatever function the buffer is passed to.
// args: -T cs_6_0 --target-env vulkan1.3
// args(plain):
// args(optimized): -O
// golden: none
// require: OpMemoryModel Logical Vulkan
// forbid: OpDecorate \S+ Coherent
// count: 1 OpCooperativeMatrixLoadKHR .* MakePointerVisible\|NonPrivatePointer %uint_5
// count: 1 OpCooperativeMatrixStoreKHR .* MakePointerAvailable\|NonPrivatePointer %uint_2
// count: 1 OpCooperativeMatrixLoadKHR .* MakePointerVisible\|NonPrivatePointer %uint_2
// count: 1 OpCooperativeMatrixStoreKHR .* MakePointerAvailable\|NonPrivatePointer %uint_5
// count: 3 OpCooperativeMatrixStoreKHR
// count: 4 NonPrivatePointer
template <uint Value>
using Id = vk::integral_constant<uint, Value>;

using Tile = vk::SpirvOpaqueType</* OpTypeCooperativeMatrixKHR */ 4456, float, Id<vk::SubgroupScope>, Id<8>, Id<8>, Id<2> >;

[[vk::ext_instruction(/* OpCooperativeMatrixLoadKHR */ 4457)]]
Tile load([[vk::ext_reference]] float first, uint layout, uint stride);
[[vk::ext_instruction(/* OpCooperativeMatrixStoreKHR */ 4458)]]
void store([[vk::ext_reference]] float first, Tile tile, uint layout, uint stride);

globallycoherent RWStructuredBuffer<float> Coherent;
RWStructuredBuffer<float> Plain;
groupshared float staged[64];

void write(RWStructuredBuffer<float> buffer, Tile tile) { store(buffer[64], tile, 0, 8); }

[numthreads(8, 1, 1)]
void main()
{
    store(staged[0], load(Coherent[0], 0, 8), 0, 8);
    GroupMemoryBarrierWithGroupSync();
    Tile tile = load(staged[0], 1, 8);
    write(Coherent, tile);
    write(Plain, tile);
}
