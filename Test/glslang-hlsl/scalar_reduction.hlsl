// glslang emits OpAny and OpAll of a scalar, which postprocess takes for one lane.
// args: --frontend glslang -T cs_6_0
// input: 0 7
// expect: 0 1 0 1
// forbid: OpAny|OpAll
#include "buffers.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    Out[0] = any(In[0]);
    Out[1] = any(float(In[1]));
    Out[2] = all(In[1] > 7);
    Out[3] = all(In[1]);
}
