// Before HLSL 2021, &&, || and ?: work per component, and alike structs convert.
// args: -T cs_6_2 -HV 2018 --target-env vulkan1.1
// input: 0 2
// expect: 0 1 1 20 1 2 2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

struct Here { int2 at; };
struct There { int x, y; };

[numthreads(1, 1, 1)]
void main() {
    int2 v = int2(In[0], In[1]);
    bool2 both = v && 0.5;
    int2 chosen = v ? int2(10, 20) : 1;
    int calls = 0;
    bool unused = true || calls++;
    Here here = { v };
    There there = here;
    Out[0] = both.x;
    Out[1] = both.y;
    Out[2] = chosen.x;
    Out[3] = chosen.y;
    Out[4] = calls;
    Out[5] = there.y;
    Out[6] = (int2x2(v, v) ? 2 : 3)[1][1];
}
