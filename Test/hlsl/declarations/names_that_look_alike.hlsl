// Words that are qualifiers only before a type, a variable with its struct's name, casts beside
// parentheses, and conditions that declare.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 3
// expect: 10 -3 0 1 9 6 4
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

struct Light { int line; int sample; };
typedef struct { int point; } Marker;
typedef int Whole;

[numthreads(1, 1, 1)]
void main()
{
    Light Light = {In[0], 7};
    Marker vertices = {3};
    unsigned linear = 3;
    Out[0] = Light.line + Light.sample;
    Out[1] = (Whole)-vertices.point;
    Out[2] = (linear)-vertices.point;
    Out[3] = Light.line < Light.sample > 0;
    if (int tripled = 3 * In[0]) {
        Out[4] = tripled;
    }
    int left = In[0];
    while (int step = left--) {
        Out[5] += step;
    }
    switch (In[0]) {
    case 2: {
        Out[6] = 100;
    case 3:
        Out[6] += 4;
    }
    }
}
