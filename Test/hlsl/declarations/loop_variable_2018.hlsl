// Before HLSL 2021, the variable of a `for` outlives it.
// args: -T cs_6_6 --target-env vulkan1.2 -HV 2018
// input: 4
// expect: 4 2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main()
{
    for (int i = 0; i < In[0]; i++) {}
    Out[0] = i;
    for (int i = 0; i < 2; i++) {}
    Out[1] = i;
}
