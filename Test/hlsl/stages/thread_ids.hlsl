// System values convert to the type that they are declared with, and may be cut short.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 0 101 210 311 420 521
[[vk::binding(0)]] RWStructuredBuffer<int> Out;

struct Ids {
    int2 inGroup : SV_GroupThreadID;
    float group : SV_GroupID;
};

[numthreads(2, 3, 1)]
void main(Ids ids, uint index : sv_groupindex, uint3 global : SV_DispatchThreadID) {
    ids.inGroup.y *= 10;
    Out[index] = index * 100 + ids.inGroup.y + global.x + ids.group;
}
