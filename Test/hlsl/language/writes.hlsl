// What assignments, ++ and the comma give, and where they can be written to again.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 1
// expect: 3 9 5 12 4 2 7 11
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

void add_ten(inout int x) { x += 10; }

[numthreads(1, 1, 1)]
void main() {
    int a = In[0], b = 0, list[2] = { 1, 1 };
    ++(++a);
    Out[0] = a;
    (b = 4) += 5;
    Out[1] = b;
    (a++, b) = 5;
    Out[2] = b;
    add_ten(++list[0]);
    Out[3] = list[0];
    Out[4] = a--;
    int3 v = 0;
    v.zyx.xy = int2(2, 7);
    Out[5] = v.z;
    Out[6] = v.y;
    Out[7] = a = b = 11.5;
}
