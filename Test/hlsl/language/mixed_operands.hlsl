// An unsigned operand makes an operation unsigned at any width, and an enum yields to any number.
// args: -T cs_6_6 --target-env vulkan1.2 -enable-16bit-types
// input: 0 1 2 3 -4
// expect: 0 2147483646 0 0 2147483647 0 -1 1 8 2 1
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

enum Flags : uint { High = 0x80000000u };
enum Wide { Far = 5000000000 };
int kind(bool) { return 1; }
int kind(int) { return 2; }

[numthreads(1, 1, 1)]
void main() {
    int negative = In[4];
    uint16_t small = (uint16_t)In[2];
    int64_t wide = negative;
    bool yes = In[1];
    int picked = 0;
    switch (In[2] + 0.5f) {
    case 2: picked = 1; break;
    }
    Out[0] = negative < small;
    Out[1] = negative / small;
    Out[2] = wide < (uint)In[2];
    Out[3] = wide < (min16uint)In[2];
    Out[4] = (wide / (uint)In[2]) >> 32;
    Out[5] = (Flags)negative > 0;
    Out[6] = (uint64_t)((Flags)negative + 0) >> 32;
    Out[7] = (Flags)negative > High;
    Out[8] = sizeof(Wide);
    Out[9] = kind(yes & yes);
    Out[10] = picked;
}
