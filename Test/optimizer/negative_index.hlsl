// Unrolling makes indices that are out of bounds, in code that never runs.
// args: -T cs_6_0 --target-env vulkan1.1 -O
// input: 1 5 6 7 8
// expect: 36
// golden: none
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
groupshared int4 g;
[numthreads(1, 1, 1)]
void main() {
    int a[4] = {In[1], In[2], In[3], In[4]};
    g = int4(In[1], In[2], In[3], In[4]);
    [unroll] for (int i = 0; i < 6; i++) if (i >= In[0] && i < In[0] + 3) Out[0] += a[i - 1] + g[i - 1];
}
