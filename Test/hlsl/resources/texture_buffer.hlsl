// A TextureBuffer is read whole or by its members, with bools, bases and bit-fields.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
// input: 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47
// expect: 0 1 2 1 1
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
// require: OpMemberDecorate %type_TextureBuffer_Settings 2 NonWritable
struct Base { bool2 flags; };
struct Settings : Base {
    uint count;
    uint low : 1;
    uint high : 31;
};
[[vk::binding(1)]] TextureBuffer<Settings> settings;

[numthreads(1, 1, 1)]
void main() {
    Settings copy = settings;
    Out[0] = copy.flags.x;
    Out[1] = settings.flags.y;
    Out[2] = settings.count;
    Out[3] = copy.low;
    Out[4] = settings.high;
}
