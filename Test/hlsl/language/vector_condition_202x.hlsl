// In HLSL 202x, a vector that chooses between scalars is cut to its first lane.
// args: -T cs_6_6 --target-env vulkan1.2 -HV 202x -WX
// input: 0 1 2 3 -4
// expect: 5 6 8
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main() {
    Out[0] = bool2(In[1], In[0]) ? 5 : 6;
    Out[1] = bool2(In[0], In[1]) ? 5 : 6;
    Out[2] = sizeof(1l);
}
