// Bytes in words, halves in words, and words in doubles.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 300 -200 5 -1 0x04030201
// expect: 0xff05382c 0xff05807f 0x000500ff 127 -128 5 255 -1 0x3c00 1 0x40140000 5 2 4 10 20 0 6
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main()
{
    int4 lanes = int4(In[0], In[1], In[2], In[3]);
    uint bytes = In[4];
    Out[0] = pack_s8(lanes);
    Out[1] = pack_clamp_s8(lanes);
    Out[2] = pack_clamp_u8(lanes);
    int4 back = unpack_s8s32(pack_clamp_s8(lanes));
    Out[3] = back.x;
    Out[4] = back.y;
    Out[5] = back.z;
    Out[6] = unpack_u8u32(pack_u8(lanes)).w;
    Out[7] = dot4add_i8packed(bytes, 0xff000001, 2);
    Out[8] = f32tof16(-In[3]);
    Out[9] = f16tof32(Out[8]);
    uint low, high;
    asuint((double)In[2], low, high);
    Out[10] = high;
    Out[11] = asdouble(low, high);
    uint4 sums = msad4(bytes & 0x00ffff00, uint2(0x05040302, 0x09080706), uint4(0, 0, 4, 12));
    Out[12] = sums.x;
    Out[13] = sums.y;
    Out[14] = sums.z;
    Out[15] = sums.w;
    uint2 carried = AddUint64(uint2(In[3], In[2]), uint2(1, 0));
    Out[16] = carried.x;
    Out[17] = carried.y;
}
