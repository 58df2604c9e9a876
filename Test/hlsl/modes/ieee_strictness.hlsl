// Without this mode, which -Gis asks for, a driver may assume that there is no NaN, infinity or signed zero.
// args: -T cs_6_0 -Gis -fspv-extension=SPV_KHR_multiview
// require: OpExecutionMode %main SignedZeroInfNanPreserve 32
// require: OpExtension "SPV_KHR_float_controls"
// input: 0x7fc00000 0x7f800000 0x80000000
// expect: 1 1 0
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] StructuredBuffer<float> In;

[numthreads(1, 1, 1)]
void main()
{
    Out[0] = isnan(In[0] * 0);
    Out[1] = isnan(In[1] - In[1]);
    Out[2] = asuint(In[2] + 0);
}
