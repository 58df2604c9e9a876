// Offsets that are given need not rise, and a member without one follows the one before it.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
// input: 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47
// expect: 9 10 0 20 23
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
struct Apart {
    uint near;
    [[vk::offset(12)]] uint far;
};
[[vk::binding(1)]] tbuffer Data {
    uint late : packoffset(c2.y);
    uint next;
    uint4 early : packoffset(c0);
    [[vk::offset(80)]] Apart apart : packoffset(c9);
};

[numthreads(1, 1, 1)]
void main() {
    Out[0] = late;
    Out[1] = next;
    Out[2] = early.x;
    Out[3] = apart.near;
    Out[4] = apart.far;
}
