// [unroll] handles break, continue and a float counter. -Os keeps the loops.
// args: -T cs_6_0 --target-env vulkan1.1
// args(speed): -O
// args(size): -Os
// input: 1 2 4 -1 16
// expect: 5 6
// forbid(speed): OpLoopMerge
// count(size): 2 OpLoopMerge
// golden: none
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
[numthreads(1, 1, 1)]
void main() {
    int sum = 0;
    [unroll] for (int i = 0; i < 5; i++) {
        if (In[i] == 2) continue;
        if (In[i] < 0) break;
        sum += In[i];
    }
    Out[0] = sum;
    [unroll] for (float f = 0.5; f < 2; f += 0.5) Out[1] += int(2 * f);
}
