// In the initializer of a constant, DXC clamps the count of a shift. Elsewhere its low bits count.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 33
// expect: 0x7fffffff 1 1 2
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] StructuredBuffer<uint> In;

static const uint bits = 32;
static const uint mask = (1u << bits) - 1;
static const int backwards = int(2) << -1;

[numthreads(1, 1, 1)]
void main() {
    const uint top = 0x80000000u >> 40;
    Out[0] = mask;
    Out[1] = backwards;
    Out[2] = top;
    Out[3] = 1u << In[0];
}
