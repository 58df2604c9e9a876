// Bit-fields wrap at their width, keep their sign, and share words.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 9 -3
// expect: 1 -3 0 -4 8 31 1
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

struct Packed { uint low : 3; int middle : 4; uint high : 25; uint next : 5; };

void fill(out uint bits) { bits = 0xff; }

[numthreads(1, 1, 1)]
void main() {
    Packed packed = { In[0], In[1], 0, 0 };
    Out[0] = packed.low;
    Out[1] = packed.middle;
    packed.low += 7;
    Out[2] = packed.low;
    Out[3] = --packed.middle;
    Out[4] = sizeof(Packed);
    fill(packed.next);
    Out[5] = packed.next;
    Out[6] = packed.high == 0;
}
