// Statics and the members of a struct become values. Only the array with a run-time index stays.
// args: -T cs_6_0 --target-env vulkan1.1 -O
// input: 1 6
// expect: 8 2
// forbid: OpVariable .* Private
// count: 1 OpVariable %_ptr_Function__arr_int_uint_2 Function
// count: 1 OpVariable .* Function
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;
struct Stack { int count; int items[2]; };
static Stack stack;
static int pushes;
void push(int x) { stack.items[stack.count++] = x; pushes++; }
[numthreads(1, 1, 1)]
void main() { push(In[1]); push(In[1] + 2); Out[0] = stack.items[In[0]]; Out[1] = pushes; }
