// Quad intrinsics, with a lane that is known only at run time, and without SPV_KHR_quad_control.
// args: -T cs_6_7 --target-env vulkan1.1 -fspv-extension=SPV_KHR_compute_shader_derivatives
// input: 2
// expect: 2011 2010 2013 2012 6005 6004 6007 6006
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] StructuredBuffer<uint> In;

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    Out[lane] = 1000 * QuadReadLaneAt(lane, In[0]) + 100 * QuadAll(lane % 4 != 1) +
                10 * QuadAny(lane == 3) + QuadReadAcrossX(lane);
}
