// mul of thin matrices, which are vectors in SPIR-V, and of operands that must be cut to fit.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 1f 2f 3f
// expect: 14f 6f 9f 8f 16f 5f 6f 3f
[[vk::binding(0)]] RWStructuredBuffer<float> Out;
[[vk::binding(1)]] StructuredBuffer<float> In;

[numthreads(1, 1, 1)]
void main()
{
    float3 v = float3(In[0], In[1], In[2]);
    float1x3 row = v;
    float3x1 column = v;
    float3x3 outer = mul(column, row);
    float2x3 wide = {v, 2 * v};
    Out[0] = mul(row, column)._11;
    Out[1] = outer._23;
    Out[2] = outer._33;
    Out[3] = mul(v.yz, wide).x;
    Out[4] = mul(v.yz, wide).y;
    Out[5] = mul(v, v.xy);
    Out[6] = mul(2, column)._31;
    Out[7] = transpose(row)._31;
}
