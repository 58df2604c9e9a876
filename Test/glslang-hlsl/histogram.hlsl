// A compute shader with an include, a macro and atomics.
// args: --frontend glslang -T cs_6_0 -HV 2018 -D BINS=3 --target-env vulkan1.1
// input: 3 7 9 12
// expect: 3 1 0
#include "buffers.hlsli"

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    InterlockedAdd(Out[In[lane] % BINS], 1u);
}
