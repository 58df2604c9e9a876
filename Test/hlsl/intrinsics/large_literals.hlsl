// An intrinsic whose arguments are all literals takes a type that holds them. A template takes int.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 0x80000000 31 40 256 -1 -2 -147483648
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;

template <typename T> T halve(T value) { return value / 2; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = max(0x80000000, 1);
    Out[1] = firstbithigh(0xffffffff);
    Out[2] = countbits(0xffffffffff);
    Out[3] = max(0x10000000000, 1) >> 32;
    Out[4] = min(-1, 1);
    Out[5] = int(asfloat(0xc0000000));
    Out[6] = halve(4000000000);
}
