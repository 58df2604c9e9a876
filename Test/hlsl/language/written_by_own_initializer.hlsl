// A variable is in scope in its own initializer, which may write it.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 3
// expect: 4
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

bool fetch(out int value) { value = In[0]; return value > 0; }

[numthreads(1, 1, 1)]
void main() {
    int count = fetch(count) ? count + 1 : 0;
    Out[0] = count;
}
