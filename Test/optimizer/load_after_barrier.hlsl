// A load of workgroup memory is repeated after a barrier, though this invocation stored nothing.
// args: -T cs_6_0 --target-env vulkan1.1 -O
// count: 2 OpLoad %uint %turn
// golden: none
RWStructuredBuffer<uint> Out;
groupshared uint turn;

[numthreads(2, 1, 1)]
void main(uint index : SV_GroupIndex) {
    if (index == 0) turn = 1;
    GroupMemoryBarrierWithGroupSync();
    uint before = turn;
    GroupMemoryBarrierWithGroupSync();
    Out[index] = before + turn;
}
