// Unnamed bit-fields take up room. In a buffer an int starts a new word after a uint, but as in DXC
// sizeof does not count that one.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 0x4321 0 0x0a 0x0b
// expect: 1 3 4 4 10 -5
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] ByteAddressBuffer In;

struct Padded { uint low : 4; uint : 4; uint high : 4, : 20; };
struct Mixed { uint size : 4; int offset : 4; };

[numthreads(1, 1, 1)]
void main() {
    Padded padded = In.Load<Padded>(0);
    Mixed second = In.Load<Mixed>(8);
    Out[0] = padded.low;
    Out[1] = padded.high;
    Out[2] = sizeof(Padded);
    Out[3] = sizeof(Mixed);
    Out[4] = second.size;
    Out[5] = second.offset;
}
