// In the loop, `product` is read through a phi that turns out to be needless. The mark outlives it.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 2 3
// expect: 6 6
// count: 1 NoContraction
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main() {
    float product;
    product = (float)In[0] * (float)In[1];
    for (int i = 0; i < In[0]; ++i) {
        precise float exact = product;
        Out[i] = exact;
    }
}
