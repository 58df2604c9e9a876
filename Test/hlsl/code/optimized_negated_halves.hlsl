// Optimized, -x / c keeps its sign for a 16-bit constant c.
// args: -T cs_6_2 -O3 -enable-16bit-types
// input: 4
// expect: -2.0f 2.0f -0.5f 0.5f -2.0f 1.0f 2.0f -8.0f -2.0f
[[vk::binding(0)]] RWStructuredBuffer<float> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

[numthreads(1, 1, 1)]
void main() {
    half x = (half)In[0];
    Out[0] = -x / 2.0h;
    Out[1] = -x / -2.0h;
    Out[2] = 2.0h / -x;
    Out[3] = -2.0h / -x;

    half2 lanes = -x.xx / half2(2, -4);
    Out[4] = lanes.x;
    Out[5] = lanes.y;
    Out[6] = -(-x / 2.0h);
    Out[7] = -x * 2.0h;
    Out[8] = -(int16_t)In[0] / int16_t(2);
}
