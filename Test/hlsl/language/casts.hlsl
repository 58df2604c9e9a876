// A cast between structs, arrays and numbers goes leaf by leaf, and may drop the last ones.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 5 6 7
// expect: 5 7 6 5 1 0 0 7 1
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

struct Three { float a; int2 b; };
struct Two { uint list[2]; };
struct Mixed { bool flag; float real; Two two; };
struct Large { float4 cells[2000]; };

[numthreads(1, 1, 1)]
void main() {
    Three three = { In[0], In[1], In[2] };
    int3 lanes = (int3)three;
    Two two = (Two)three;
    Mixed filled = (Mixed)0.5;
    Large large = (Large)0;
    float list[3] = (float[3])lanes;
    (void)In[0];
    Out[0] = lanes.x;
    Out[1] = lanes.z;
    Out[2] = two.list[1];
    Out[3] = (int)three;
    Out[4] = filled.flag && filled.real == 0.5;
    Out[5] = filled.two.list[1];
    Out[6] = large.cells[In[0]].w;
    Out[7] = list[2];
    Out[8] = sizeof(Mixed) == 16 && sizeof(three.b) == 8;
}
