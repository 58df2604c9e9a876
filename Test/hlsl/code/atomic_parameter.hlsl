// An atomic operation on an inout parameter reaches the memory that was passed, through any calls.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 28 16
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
groupshared uint Count;

void add(inout uint total, uint term) { InterlockedAdd(total, term); }
void addTwo(inout uint total) { add(total, 1); add(total, 1); }

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
    if (id == 0) Count = 0;
    GroupMemoryBarrierWithGroupSync();
    add(Out[0], id);
    addTwo(Count);
    GroupMemoryBarrierWithGroupSync();
    if (id == 0) Out[1] = Count;
}
