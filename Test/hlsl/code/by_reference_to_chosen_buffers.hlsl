// A reference may lead into a buffer that is chosen at run time.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 1 10
// expect: 0 11 1 2
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] RWStructuredBuffer<uint> In;

void bump(inout uint count) { count++; }
void bumpTwice(inout uint count) { bump(count); bump(count); }

[numthreads(1, 1, 1)]
void main() {
    RWStructuredBuffer<uint> chosen = In;
    if (In[0] == 0) chosen = Out;
    bump(chosen[1]);
    Out[1] = In[1];
    chosen = Out;
    bump(chosen[2]);
    bumpTwice(chosen[3]);
}
