// With HLSL 202x, a local or a static variable may take the type of its initializer.
// args: -T cs_6_0 -HV 202x --target-env vulkan1.1
// input: 7
// expect: 3 35 12 5
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

static const auto length = 2 + 3;

[numthreads(1, 1, 1)]
void main() {
    auto results = Out;
    auto whole = In[0] / 2;
    const auto real = In[0] / 2.0;
    auto three = float3(1, 2, 3);
    int counted[length];
    results[0] = whole;
    results[1] = real * 10;
    results[2] = sizeof(three);
    results[3] = sizeof(counted) / 4;
}
