// Only what a precise variable is computed from, through calls and loops, forbids contraction.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 2 3
// expect: 14 7
// count: 3 NoContraction
// require: RelaxedPrecision
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

void scale(inout float x, float factor) { x *= factor; }

[numthreads(1, 1, 1)]
void main() {
    float a = In[0], b = In[1];
    float grown = a;
    for (int i = 0; i < In[0]; ++i) grown += b;
    scale(grown, a);
    precise float exact = grown - a;
    Out[0] = exact;
    min16float loose = (min16float)a * (min16float)b + 1;
    Out[1] = loose;
}
