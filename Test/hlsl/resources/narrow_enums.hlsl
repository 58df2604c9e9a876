// In a buffer an enum takes 32 bits, as in DXC, even if it is made of 16.
// args: -T cs_6_2 --target-env vulkan1.2 -enable-16bit-types
// input: 1 2 3 4 5 6 7 8
// expect: 5 6 7 1 2 1
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;

enum Small : uint16_t { Zero, One, Two };
struct Item { Small first; Small second; uint tail; Small low : 2; Small high : 2; };
[[vk::binding(1)]] StructuredBuffer<Item> In;

[numthreads(1, 1, 1)]
void main() {
    Item made = {One, In[0].second, 0, Two, One};
    Out[0] = In[1].first;
    Out[1] = In[1].second;
    Out[2] = In[1].tail;
    Out[3] = In[0].high;
    Out[4] = made.second;
    Out[5] = made.high == In[0].first;
}
