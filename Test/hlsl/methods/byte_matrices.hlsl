// A matrix lies column by column, with no gaps.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 1 2 3 4 5 6
// expect: 1 3 5 2 4 6 3 4
[[vk::binding(0)]] RWByteAddressBuffer Out;
[[vk::binding(1)]] ByteAddressBuffer In;

[numthreads(1, 1, 1)]
void main() {
    int2x3 wide = In.Load<int2x3>(0);
    Out.Store(0, transpose(wide));
    Out.Store(24, In.Load<int1x2>(8));
}
