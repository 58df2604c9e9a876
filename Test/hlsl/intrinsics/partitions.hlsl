// Partitioned wave operations declare NVIDIA's extension, as in DXC, unless only the EXT one is listed.
// golden: none
// args: -T cs_6_5 --target-env vulkan1.1
// args(match): -DCALL=WaveMatch(x).x
// args(prefix): -DCALL=WaveMultiPrefixSum(x,x)
// require(match, prefix): OpExtension "SPV_NV_shader_subgroup_partitioned"
// args(listed): -DCALL=WaveMatch(x).x -fspv-extension=SPV_EXT_shader_subgroup_partitioned
// require(listed): OpExtension "SPV_EXT_shader_subgroup_partitioned"
// count: 1 OpExtension
RWStructuredBuffer<uint> Values;

[numthreads(32, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    uint x = Values[i];
    Values[i] = CALL;
}
