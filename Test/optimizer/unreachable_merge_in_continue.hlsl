// Once `last` is folded, nothing comes out of the callee's `if`, which is in a continue construct.
// args: -T cs_6_0 --target-env vulkan1.1 -O
// input: 9 2
// expect: 3 1 2
// golden: none
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
int stride(bool last) {
    for (int k = 0; k < In[0]; k++) {
        if (k == In[1]) { Out[1] = 1; if (last) return k + 1; }
        else { Out[2] = 2; if (last) continue; }
        Out[0] = -1;
    }
    return 1;
}
[numthreads(1, 1, 1)]
void main() { for (int i = 0; i < In[0]; i += stride(true)) Out[0]++; }
