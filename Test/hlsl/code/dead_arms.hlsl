// What a constant condition rules out uses no resource, and an index that is never reached may be anything.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 1
// expect: 7 2
// forbid: Unused
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

[[vk::binding(2)]] StructuredBuffer<int> Unused;
static const bool HasMore = false;
static int never = Unused[0];

[numthreads(1, 1, 1)]
void main() {
    if (HasMore) Out[0] = Unused[0]; else Out[0] = 7;
    int pair[2] = { 1, 2 };
    int far = 9;
    Out[1] = In[0] > 5 ? pair[far] : pair[In[0]];
    return;
    Out[1] = Unused[1];
}
