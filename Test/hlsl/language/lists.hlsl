// Lists and constructors are flattened, and an array without a length takes the list's.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 1 2
// expect: 3 2 9 7 2 1 16777217
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

struct Empty {};
struct Item { Empty none; int2 pair; float real; };
struct Source { StructuredBuffer<int> buffer; int offset; };

[numthreads(1, 1, 1)]
void main() {
    int2 v = int2(In[0], In[1]);
    Item items[] = { v, 3, { { 4 }, v }, 7, 8, 9, };
    int calls = 0;
    int3 ordered = { calls++, calls++, calls++ };
    Source source = { In, 1 };
    float2x2 m = float2x2(v.yx, items[2].pair);
    double exact[2] = { 16777217, v.x };
    Out[0] = sizeof(items) / sizeof(Item);
    Out[1] = items[1].real;
    Out[2] = items[2].real;
    Out[3] = m[1][0];
    Out[4] = source.buffer[source.offset];
    Out[5] = ordered.y;
    Out[6] = (int)exact[0];
}
