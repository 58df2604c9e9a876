// A specialization constant sets the size of the workgroup.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 1 2 3 0
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::constant_id(0)]] const uint Width = 3;

[numthreads(Width, 1, 1)]
void main(uint id : SV_DispatchThreadID) { Out[id] = id + 1; }
