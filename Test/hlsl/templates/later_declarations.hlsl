// A template means the names that precede it. Later ones are found only through its arguments.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 1
// expect: 1 3 4 1 2 2 2 1
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

struct Box { int value; };

int pick(float) { return 1; }
template <typename T> int relay(T value) { return pick(value); }
template <typename T> struct Holder {
    int outside();
    int special() { return 0; }
};

int pick(int) { return 2; }
int pick(Box) { return 3; }
int pick(float2) { return 4; }

template <typename T> int Holder<T>::outside() { return pick(In[0]); }
template <> int Holder<int>::special() { return pick(In[0]); }

static int level = 1;
namespace inner {
template <typename T> int read() { return level; }
static int level = 2;
}

struct Base { int pick(float) { return 9; } };
template <typename T> struct Derived : T { int get() { return pick(1.0f); } };

[numthreads(1, 1, 1)]
void main() {
    Holder<int> holder;
    Out[0] = relay(In[0]);
    Out[1] = relay((Box)0);
    Out[2] = relay(float2(0, 0));
    Out[3] = inner::read<int>();
    Out[4] = inner::level;
    Out[5] = holder.outside();
    Out[6] = holder.special();
    Derived<Base> derived;
    Out[7] = derived.get();
}
