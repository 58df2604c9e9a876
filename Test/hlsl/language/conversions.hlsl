// Shapes convert by splat, by truncation, and between vectors and matrices.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 1 2 3 4
// expect: 2 3 4 5 1 3 22 2 1 -2 3
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main() {
    int4 v = int4(In[0], In[1], In[2], In[3]);
    float2x2 square = v;
    int4 back = square;
    int3x3 large = { v, v + 4, 9 };
    int2x2 corner = (int2x2)large;
    float2x3 filled = v.z;
    int1 lone = v.y;
    int3x1 column = v.xyz;
    Out[0] = square[0][1];
    Out[1] = back.z;
    Out[2] = corner[1][0];
    Out[3] = corner._22;
    Out[4] = (int)large;
    Out[5] = filled[1][2];
    Out[6] = (lone + int3(10, 20, 30)).y;
    Out[7] = ((int2)column).y;
    Out[8] = ((bool2)float2(0, v.x * 0.25)).y;
    Out[9] = ~(v.x > 0);
    Out[10] = v[v.y * 1.25];
}
