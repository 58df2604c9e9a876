// Before HLSL 202x, a literal has 64 bits until it meets a type, also through ?: and arithmetic.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 1 3 -8
// expect: 0x40000000 1 -2 0x7ffffffc -4 300000009 8 1 0x80000000 1 3 97 5
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

int kind(int x) { return 1; }
int kind(uint x) { return 2; }
int kind(float x) { return 3; }

[numthreads(1, 1, 1)]
void main() {
    bool yes = In[0];
    uint big = In[2];
    Out[0] = (1 << 32) / 4;
    Out[1] = 0xffffffff > 0;
    uint halved = (yes ? -4 : 4) / 2;
    Out[2] = halved;
    Out[3] = big / 2;
    Out[4] = In[2] / 2;
    double third = In[0] / 3.0;
    Out[5] = (int)(third * 900000000 + 0.5);
    Out[6] = 1 << In[1];
    uint64_t wide = yes ? 0x100000000 : 2;
    Out[7] = (uint)(wide >> 32);
    Out[8] = yes ? 0x80000000 : 1;
    Out[9] = kind(yes ? 1 : 2);
    Out[10] = kind(In[0] * 0.5);
    Out[11] = 'a';
    Out[12] = (yes ? 2 : 3) * 2.5;
}
