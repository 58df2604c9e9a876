// A repeated expression is computed once. A small branch becomes a select, unless it divides or
// has [branch].
// args: -T cs_6_0 --target-env vulkan1.1 -O
// input: 3 0
// expect: 9 10 9 11
// count: 1 OpIMul
// count: 1 OpSelect %
// count: 2 OpSelectionMerge
// golden: none
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
[numthreads(1, 1, 1)]
void main() {
    Out[0] = In[0] * In[0];
    int small = In[0] * In[0], divided = small, asked = small;
    if (In[0] > 2) small += 1;
    if (In[1] != 0) divided /= In[1];
    [branch] if (In[0] > 1) asked += 2;
    Out[1] = small; Out[2] = divided; Out[3] = asked;
}
