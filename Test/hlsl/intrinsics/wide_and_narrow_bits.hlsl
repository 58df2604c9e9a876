// Bit intrinsics of 16 and 64 bits, which Vulkan's instructions lack.
// args: -T cs_6_6 --target-env vulkan1.2 -enable-16bit-types
// input: 0x00f00000 0x00000100 0xfff0 0
// expect: 5 20 40 40 -1 40 12 4 15 3 0x0fff 0x00800000
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<uint> In;

[numthreads(1, 1, 1)]
void main()
{
    uint64_t wide = In[0] | (uint64_t)In[1] << 32;
    uint16_t narrow = (uint16_t)In[2];
    Out[0] = countbits(wide);
    Out[1] = firstbitlow(wide);
    Out[2] = firstbithigh(wide);
    Out[3] = firstbitlow(wide >> 32 << 32);
    Out[4] = firstbithigh((uint64_t)In[3]);
    Out[5] = firstbithigh(~(int64_t)wide);
    Out[6] = countbits((int16_t)narrow);
    Out[7] = firstbitlow(narrow);
    Out[8] = firstbithigh(narrow);
    Out[9] = firstbithigh((int16_t)narrow);
    Out[10] = reversebits(narrow);
    Out[11] = (uint)reversebits(wide);
}
