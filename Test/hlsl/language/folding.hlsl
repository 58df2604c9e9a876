// Each folded constant is what the device computes from the same inputs.
// args: -T cs_6_2 -enable-16bit-types --target-env vulkan1.1
// input: -7 2 33 2049 70000
// expect: 1 1 1 1 1 1 1 1 1 1 0x80000000 3 6 8 -1
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

struct Row { int2 cells; float weight; };
struct Bits { int low : 3; uint high : 5; };

static const int A = -7, B = 2, C = 33;
static const Row rows[] = { 1, 2, 0.5, 3, 4, 1.5 };
static const int2x3 grid = { 1, 2, 3, 4, 5, 6 };
static const Bits bits = { 7, 40 };

template <int N> int known() { return N; }

[numthreads(1, 1, 1)]
void main() {
    int a = In[0], b = In[1], c = In[2];
    Out[0] = known<A / B>() == a / b;
    Out[1] = known<A % B>() == a % b;
    Out[2] = known<(A >> C)>() == a >> c;
    Out[3] = known<((uint)A >> C)>() == (uint)a >> c;
    Out[4] = known<(A < (uint)B)>() == (a < (uint)b);
    Out[5] = known<(int)(A / 2.0f)>() == (int)(a / 2.0f);
    Out[6] = known<(int16_t)70000>() == (int16_t)In[4];
    Out[7] = known<(int)(half)2049>() == 2048;
    Out[8] = known<(int)(half)2051>() == 2052;
    Out[9] = known<~A ^ !B>() == (~a ^ !b);
    Out[10] = known<(int)0x80000000 / -1>();
    Out[11] = known<rows[1].cells.yx.y>();
    Out[12] = known<grid._m12_m00.x>();
    Out[13] = known<bits.high>();
    Out[14] = known<bits.low>();
}
