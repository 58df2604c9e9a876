// Intrinsics with `out` parameters, on matrices and through a conversion.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 12f -2.75f
// expect: 0.75f 4f -0.6875f 2f -0.75f -2f 0f 1f 1f 0.75f 0.5625f 0f 1f
[[vk::binding(0)]] RWStructuredBuffer<float> Out;
[[vk::binding(1)]] StructuredBuffer<float> In;

[numthreads(1, 1, 1)]
void main()
{
    float2x2 values = {In[0], In[1], In[1], In[0]};
    float2x2 exponents;
    float2x2 mantissas = frexp(values, exponents);
    Out[0] = mantissas._11;
    Out[1] = exponents._22;
    Out[2] = mantissas._21;
    Out[3] = exponents._12;
    int whole;
    Out[4] = modf(In[1], whole);
    Out[5] = whole;
    sincos(In[2], Out[6], Out[7]);
    float4 light = lit(Out[0], Out[0], 2);
    Out[8] = light.x;
    Out[9] = light.y;
    Out[10] = light.z;
    Out[11] = isnormal(In[2]);
    Out[12] = isnormal(In[0]);
}
