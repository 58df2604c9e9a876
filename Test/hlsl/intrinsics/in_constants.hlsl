// Simple intrinsics of constants may stand where a constant must.
// args: -T cs_6_6 --target-env vulkan1.2
// expect: 20 0x3f800000 7
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

static const int Length = max(abs(-3), clamp(9, 1, 5));

[numthreads(min(1, Length), 1, 1)]
void main()
{
    int items[Length];
    Out[0] = sizeof(items);
    switch (In[0] + 0x3f800000) {
    case asint(1.0f):
        Out[1] = asint(1.0f);
    }
    vector<int, select(Length > 4, 2, 3)> pair = {3, 4};
    Out[2] = pair.x + pair.y;
}
