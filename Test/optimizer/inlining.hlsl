// Calls are inlined, with their early returns, but for those of a noinline function.
// args: -T cs_6_0 --target-env vulkan1.1
// args(speed): -O
// args(size): -Os
// input: 4 7 9 7 1
// expect: 2 -1 18
// count(speed): 1 OpFunctionCall
// count(size): 3 OpFunctionCall
// golden: none
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
int find(int wanted) {
    for (int i = 1; i <= In[0]; i++) if (In[i] == wanted) return i;
    return -1;
}
[noinline] int twice(int x) { return 2 * x; }
int once(int x) { return twice(x); }
[numthreads(1, 1, 1)]
void main() { Out[0] = find(9); Out[1] = find(8); Out[2] = once(In[2]); }
