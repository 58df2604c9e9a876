// A load is not reused across a barrier, an atomic, or a store that may alias.
// args: -T cs_6_0 --target-env vulkan1.1 -O
// input: 2
// expect: 1 2 7 12 0 7
// golden: none
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
groupshared int cell;
[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
    if (id == 0) cell = 1;
    GroupMemoryBarrierWithGroupSync();
    int first = cell;
    GroupMemoryBarrierWithGroupSync();
    if (id == 1) cell = 2;
    GroupMemoryBarrierWithGroupSync();
    int second = cell;
    GroupMemoryBarrierWithGroupSync();
    if (id == 1) return;
    Out[0] = first;
    Out[1] = second;
    int before = cell;
    InterlockedAdd(cell, 8);
    Out[3] = before + cell;
    Out[4] = Out[2];
    Out[In[0]] = 7;
    Out[5] = Out[2];
}
