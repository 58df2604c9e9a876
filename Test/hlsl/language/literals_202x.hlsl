// In HLSL 202x, literals have the types that they have in C.
// args: -T cs_6_2 -HV 202x --target-env vulkan1.1
// input: -8
// expect: 1 2 4 2 3 5 0 1 3
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

int kind(int x) { return 1; }
int kind(uint x) { return 2; }
int kind(float x) { return 3; }
int kind(int64_t x) { return 4; }
int kind(double x) { return 5; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = kind(2147483647);
    Out[1] = kind(0x80000000);
    Out[2] = kind(2147483648);
    Out[3] = kind(1u);
    Out[4] = kind(1.0);
    Out[5] = kind(1.0L);
    Out[6] = In[0] < 0x80000000;
    Out[7] = 1 << 32;
    Out[8] = kind((half)In[0] * 2.0);
}
