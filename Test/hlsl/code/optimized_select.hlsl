// Before SPIR-V 1.4, a select between vectors needs a bool for each lane, optimized too.
// args: -T cs_6_0 -O3 --target-env vulkan1.0
// input: 1
// expect: 0.5f 1.0f 1.5f 0.0f 0.0f 0.0f
[[vk::binding(0)]] RWByteAddressBuffer Out;
[[vk::binding(1)]] StructuredBuffer<uint> In;

[numthreads(2, 1, 1)]
void main(uint index : SV_GroupIndex) {
    Out.Store<float3>(index * 12, float3(1, 2, 3) * (In[index] > 0 ? 0.5 : 0));
}
