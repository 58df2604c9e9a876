// Shader Model 6.8's Barrier, with flags and with a resource.
// args: -T cs_6_8 --target-env vulkan1.1
// expect: 30 20 10 0
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
groupshared int tens[4];

[numthreads(4, 1, 1)]
void main(uint x : SV_GroupIndex) {
    tens[x] = x * 10;
    Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC);
    Out[x] = tens[3 - x];
    Barrier(Out, DEVICE_SCOPE);
    Barrier(0, GROUP_SYNC);
}
