// Before HLSL 202x, a suffix alone gives a literal its type, and 'l' has 32 bits.
// args: -T cs_6_6 --target-env vulkan1.2 -enable-16bit-types
// input: 0 1 2 3 -4
// expect: 4 4 8 0 -1 1 3 3 2 4 8 1
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main() {
    Out[0] = sizeof(1l);
    Out[1] = sizeof(1ul);
    Out[2] = sizeof(1ll);
    Out[3] = (uint64_t)0x100000005ul >> 32;
    Out[4] = (uint64_t)2147483648l >> 32;
    Out[5] = 0x80000000l > 0;
    Out[6] = 0x1.8p1;
    Out[7] = 0x.cp2f;
    Out[8] = sizeof(1.0f16);
    Out[9] = sizeof(1.0f32);
    Out[10] = sizeof(1.0f64);
    Out[11] = 'a' - 98 > 0;
}
