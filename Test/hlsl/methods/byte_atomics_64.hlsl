// args: -T cs_6_6 --target-env vulkan1.2
// input: 0xffffffff 1
// expect: 0 2 -5 -1 0xffffffff 1
[[vk::binding(0)]] RWByteAddressBuffer Out;
[[vk::binding(1)]] ByteAddressBuffer In;

[numthreads(1, 1, 1)]
void main() {
    uint64_t before;
    Out.Store4(0, In.Load2(0).xyxy);
    Out.InterlockedAdd64(0, 1, before);
    Out.InterlockedMin64(8, -5);
    Out.Store(16, before);
}
