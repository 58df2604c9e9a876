// Where DXC's buffers have bit-fields of enums, of bools and of no bits, and what they hold.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 0x10 0x21 0x32 0x43 0x54 0x65 0xff 0x87
// expect: 4 0x65 2 1 1 2 8 1 1 -1 4
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;

// Every enum is packed as an int, so `count` starts a word.
enum Kind : uint { Solid, Clear };
struct Item { Kind kind : 4; uint count : 4; uint tail; };
[[vk::binding(1)]] StructuredBuffer<Item> Items;

// These share a word, but the stride is two.
struct Flagged { uint number : 4; bool is_set : 1; };
[[vk::binding(1)]] StructuredBuffer<Flagged> Flags;

// A width of 0 ends a word only for sizeof.
struct Parted { uint low : 4; uint : 0; uint high : 4; };
[[vk::binding(1)]] StructuredBuffer<Parted> Parts;

// Only an enum with a negative value extends its sign.
enum Corner { First, Second, Third, Fourth };
enum Turn { Left = -1, Ahead, Right };
struct Step { Corner corner : 2; Turn turn : 2; };
[[vk::binding(1)]] ByteAddressBuffer Bytes;

[numthreads(1, 1, 1)]
void main() {
    Out[0] = Items[1].count;
    Out[1] = Items[1].tail;
    Out[2] = Flags[1].number;
    Out[3] = Flags[1].is_set;
    Out[4] = Parts[1].low;
    Out[5] = Parts[1].high;
    Out[6] = sizeof(Parted);
    Parted listed = {1, 2, 3};
    Out[7] = listed.low == 1 && listed.high == 3;

    Step step = (Step)Bytes.Load(24);
    Out[8] = step.corner == Fourth;
    Out[9] = (int)step.turn;
    Out[10] = sizeof(Step);
}
