// Matrices of one row or one column, in a buffer, in shared memory and as a parameter.
// args: --frontend glslang -T cs_6_0 -E main --target-env vulkan1.2
// input: 1f 2f 3f 0f 4f 5f 6f 0f
// expect: 3f 6f 9f 8f 10f 12f
// forbid: OpTypeMatrix \S+ 1$|OpTypeVector \S+ 1$
struct Thin {
    row_major float1x3 row;
    row_major float3x1 column;
};
[[vk::binding(0)]] RWStructuredBuffer<float> Out;
[[vk::binding(1)]] StructuredBuffer<Thin> In;
groupshared float3x1 kept;

float1x3 tripled(float1x3 m)
{
    return m + m + m;
}

[numthreads(1, 1, 1)]
void main()
{
    float1x3 row = tripled(In[0].row);
    kept = In[0].column * 2.0;
    for (int i = 0; i < 3; i++) {
        Out[i] = row[0][i];
        Out[3 + i] = kept[i][0];
    }
}
