// Values of 16 and 64 bits, and bools, in a struct that is packed as in C.
// args: -T cs_6_2 -enable-16bit-types -fvk-use-dx-layout --target-env vulkan1.1
// input: 0x00020001 0x00000003 0xffffffff 4 7 0
// expect: 0x00020003 0xaaaa0001 0 5 1 0xaaaaaaaa
[[vk::binding(0)]] RWByteAddressBuffer Out;
[[vk::binding(1)]] ByteAddressBuffer In;

struct Mixed { uint16_t3 small; uint64_t large; bool flag; };

[numthreads(1, 1, 1)]
void main() {
    Out.Store3(0, 0xaaaaaaaa);
    Out.Store3(12, 0xaaaaaaaa);
    Mixed mixed = In.Load<Mixed>(0);
    mixed.small = mixed.small.zyx;
    mixed.large++;
    Out.Store(0, mixed);
}
