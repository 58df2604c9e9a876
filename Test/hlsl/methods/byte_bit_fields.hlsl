// Bit-fields of bool move in the word that they share with other bit-fields.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 0xd
// expect: 1 0 3 0xe
[[vk::binding(0)]] RWByteAddressBuffer Out;
[[vk::binding(1)]] ByteAddressBuffer In;

struct Flags { bool first : 1; bool second : 1; uint count : 3; };

[numthreads(1, 1, 1)]
void main() {
    Flags flags = In.Load<Flags>(0);
    Out.Store3(0, uint3(flags.first, flags.second, flags.count));
    flags.first = false;
    flags.second = true;
    Out.Store(12, flags);
}
