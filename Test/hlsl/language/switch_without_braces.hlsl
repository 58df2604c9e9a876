// A label keeps its statement inside a switch that has no braces.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 1
// expect: 0 2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main() {
    switch (In[0]) case 2: Out[0] = 1;
    switch (In[0]) case 1: case 2: Out[1] = 2;
}
