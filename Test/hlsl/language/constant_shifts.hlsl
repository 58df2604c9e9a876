// DXC clamps the count of a shift in a plain constant. Elsewhere its low bits count.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 33
// expect: 0x7fffffff 1 1 2 0x80000000 1 34 1 0x80000000 1
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] StructuredBuffer<uint> In;

static const uint bits = 32;
static const uint mask = (1u << bits) - 1;
static const int backwards = int(2) << -1;
static const uint listed[1] = {1u << bits};
static const uint2 flat = {1u << bits, 0};
static const uint2 nested = {{1u << bits}, 0};
enum Flags : uint { last = 1u << bits };

[numthreads(1, 1, 1)]
void main() {
    const uint top = 0x80000000u >> 40;
    Out[0] = mask;
    Out[1] = backwards;
    Out[2] = top;
    Out[3] = 1u << In[0];
    Out[4] = last;

    const uint through_a_call = max(1u << bits, 0u);
    const uint with_an_input = (1u << bits) + In[0];
    Out[5] = through_a_call;
    Out[6] = with_an_input;
    Out[7] = listed[0];
    Out[8] = flat.x;
    Out[9] = nested.x;
}
