// As in DXC, an enum of uint is an int in a buffer. Its values are still unsigned.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 0x80000000 1
// expect: 1 0 1 0x80000001 7 0x80000000 1 -1 0x80000000 9
// require: %Item\w* = OpTypeStruct %int %int$
enum Flags : uint { None, Low, Top = 0x80000000 };
enum Level : int { Zero, One, Two, Three };
struct Item { Flags first, second; };
struct Packed { Level level : 2; };
struct Wide { uint64_t first; float second; };

[[vk::binding(0)]] RWByteAddressBuffer Out;
[[vk::binding(1)]] StructuredBuffer<Item> Items;
[[vk::binding(1)]] ByteAddressBuffer Bytes;

[numthreads(1, 1, 1)]
void main() {
    Item item = Items[0];
    Out.Store(0, item.first > item.second);
    Out.Store(4, uint((uint64_t)item.first >> 32));
    Out.Store(8, (float)item.first > 0);
    Out.Store(12, item.first | item.second);
    switch (item.first) {
    case Top: Out.Store(16, 7); break;
    default: break;
    }
    Item listed = {Top, (Flags)Bytes.Load(4)};
    Out.Store<Item>(20, listed);
    Out.Store(28, (int)((Packed)3).level);
    Wide wide = (Wide)Bytes.Load<Item>(0);
    Out.Store(32, uint(wide.first + (wide.first >> 32)));
    uint table[2] = {8, 9};
    Out.Store(36, table[item.second]);
}
