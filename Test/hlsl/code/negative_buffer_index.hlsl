// A constant index out of any buffer's bounds is harmless where it is not reached.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 0
// expect: 5
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main() {
    const int none = -1;
    Out[0] = In[0] ? In[none] : 5;
}
