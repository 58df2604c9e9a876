// A struct with no fields can be passed, returned and held in another.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 4
// expect: 8 5 4
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

struct Doubler { int operator()(int x) { return 2 * x; } };
struct Holder { Doubler doubler; int value; };

Doubler make() { Doubler made; return made; }
template <typename F> int apply(F f, int x) { return f(x); }
int next(Holder holder) { return holder.value + 1; }

[numthreads(1, 1, 1)]
void main()
{
    Holder holder;
    holder.value = In[0];
    Out[0] = apply(make(), In[0]);
    Out[1] = next(holder);
    Out[2] = holder.doubler(2);
}
