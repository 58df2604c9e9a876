// args: -T cs_6_0 --target-env vulkan1.2 -O3
// input: 1 0 0 0 2 3 4 5
// expect: 3
// A lane of an OpCopyLogical is read from the original.
struct Item {
    uint4 first;
    uint4 second;
};

RWStructuredBuffer<uint> Out : register(u0);
StructuredBuffer<Item> In : register(t1);

[numthreads(1, 1, 1)]
void main()
{
    Item item = In[0];
    Out[0] = item.second.y;
}
