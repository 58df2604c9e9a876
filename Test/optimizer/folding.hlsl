// Constants go through calls, branches, switches and GLSL.std.450, and leave one block.
// args: -T cs_6_0 --target-env vulkan1.1 -O
// input: 5
// expect: 12 5
// count: 1 OpLabel
// forbid: OpExtInst |OpI(Add|Mul)
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
int weigh(int kind, float x) {
    int sum = 0;
    switch (kind) {
    case 0: sum += 100;
    case 1: sum += sqrt(x);
    default: sum += max(kind, 8); break;
    case 2: return In[1];
    }
    return sum;
}
int blend(int x, int scale, int bias) { return x * scale + bias; }
[numthreads(1, 1, 1)]
void main() { Out[0] = weigh(1, 16); Out[1] = blend(In[0], 1, 0); }
