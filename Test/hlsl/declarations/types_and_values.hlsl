// Whether a name is a type, a template or a value follows its scope, as in C++.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 0 1 2 3 -4
// expect: 4 -1 7 4 -1 4 -1 1 1 3 7 5
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

typedef float Size;
struct Grid {
    float last() { return (Size) - 1; }
    float none() { return (::Size) - 1; }
    int up() { return step<2>(Size); }
    template <int By> int step(int from) { return from + By; }
    float Size;
};

struct Value { static const int type = 5; };
struct Type { using type = int; };
typedef Type Alias;
template <class T> int difference() { return (T::type) - 1; }
template <class T> int cast() { return (typename T::type) - 1; }

struct Caller { template <class T> int count(T) { return 0; } };
struct Counter { int count; int operator,(int) { return 7; } };

int total(struct Knobs knobs);
struct Knobs { int a, b; };
int total(Knobs knobs) { return knobs.a + knobs.b; }

[numthreads(1, 1, 1)]
void main() {
    Grid grid = {5};
    Counter counter = {1};
    Counter counters[1] = {counter};
    Knobs knobs = {2, 3};
    int (enclosed) = In[3];
    Out[0] = grid.last();
    Out[1] = grid.none();
    Out[2] = grid.up();
    Out[3] = difference<Value>();
    Out[4] = cast<Type>();
    Out[5] = (Value::type) - 1;
    Out[6] = (Alias::type) - 1;
    Out[7] = counter.count < 2 && In[2] > (In[1]);
    Out[8] = counters[0].count < In[2] || In[0] > (In[1]);
    Out[9] = enclosed;
    Out[10] = (counter, 1);
    Out[11] = total(knobs);
}
