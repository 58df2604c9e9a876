// A long array is moved by a loop, and bit-fields move with the word that holds them.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 0x21 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64 65 66 67 68 69 70
// expect: 1 2 70 35 0x31
[[vk::binding(0)]] RWByteAddressBuffer Out;
[[vk::binding(1)]] ByteAddressBuffer In;

struct Bits { uint low : 4; uint high : 4; };
struct Table { Bits bits; uint values[70]; };

[numthreads(1, 1, 1)]
void main() {
    Table table = In.Load<Table>(0);
    Out.Store4(0, uint4(table.bits.low, table.bits.high, table.values[69], table.values[34]));
    table.bits.high++;
    Out.Store(16, table.bits);
}
