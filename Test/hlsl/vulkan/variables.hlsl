// args: -T cs_6_0 --target-env vulkan1.2
// expect: 1 3 5 7 8
// require: OpDecorate %group_count BuiltIn NumWorkgroups
// count: 1 BuiltIn LocalInvocationIndex
// require: %tile = OpVariable .* Workgroup
// require: OpExecutionMode %main SignedZeroInfNanPreserve 32
// require: OpDecorate %Out Restrict
// require: OpDecorate %Out Binding 0
[[vk::ext_decorate(/* Restrict */ 19), vk::ext_decorate(/* Binding */ 33, 0)]]
RWStructuredBuffer<uint> Out : register(u5);

[[vk::ext_builtin_input(/* NumWorkgroups */ 24)]] static const uint3 group_count;
[[vk::ext_builtin_input(/* LocalInvocationIndex */ 29)]] static const uint lane;
[[vk::ext_builtin_input(/* SubgroupSize */ 36)]] static const uint wave_size;
[[vk::ext_storage_class(/* Workgroup */ 4)]] uint tile[4];

uint odd_number()
{
    return 2 * lane + group_count.x;
}

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    [[vk::ext_capability(/* SignedZeroInfNanPreserve */ 4466)]]
    vk::ext_execution_mode(/* SignedZeroInfNanPreserve */ 4461, 32);

    tile[3 - index] = odd_number();
    GroupMemoryBarrierWithGroupSync();
    Out[index] = tile[3 - index];
    Out[4] = wave_size;
}
