// Constants decide the first iterations and not the rest, so the loop stays whole, with its return.
// args: -T cs_6_0 --target-env vulkan1.1 -O
// input: 6 4
// expect: 10 104
// count: 1 OpLoopMerge
// golden: none
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
int run() {
    int bound = 2;
    [unroll] for (int i = 0; i < bound; i++) {
        Out[0] += i;
        if (i == In[1]) return 100 + i;
        if (i == 1) bound = In[0];
    }
    return -1;
}
[numthreads(1, 1, 1)]
void main() { Out[1] = run(); }
