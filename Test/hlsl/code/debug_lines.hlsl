// -Zi gives the source text and a line for each statement, as #line has it.
// args: -T cs_6_2 --target-env vulkan1.1 -Zi
// input: 3
// expect: 6
// require: OpSource HLSL 620 %\w+ "
// require: OpString "generated.hlsl"
// require: OpLine %\w+ 501 5$
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

#line 500 "generated.hlsl"
int doubled(int x) {
    return x * 2;
}

[numthreads(1, 1, 1)]
void main() { Out[0] = doubled(In[0]); }
