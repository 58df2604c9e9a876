// args: -T cs_6_0 --target-env vulkan1.1
// input: 1 2 3 4 5 6 7 8
// The buffer has 4 KiB, however few words are given.
// expect: 512 8 6
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] StructuredBuffer<uint2> In;

[numthreads(1, 1, 1)]
void main() {
    In.GetDimensions(Out[0], Out[1]);
    Out[2] = In.Load(2).y;
}
