// Resources keep their origins through nested structs, bases, casts, swaps and static locals.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 1 0 40
// expect: 40 41 42 43 2 45
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;
typedef RWStructuredBuffer<int> Ints;

struct Pair { Ints first; int gap; Ints second; };
struct Derived : Pair { Ints more[2]; };
struct Flat { Ints a; float b; Ints c, d, e; };
struct Holder {
    Ints held;
    Ints get() { return held; }
    void set(Ints buffer) { held = buffer; }
};
static Holder holders[2];

void swap(inout Ints a, inout Ints b) { Ints kept = a; a = b; b = kept; }
Ints remembered(Ints buffer) { static Ints first = buffer; return first; }
template <typename T> T same(T value) { return value; }

[numthreads(1, 1, 1)]
void main() {
    Derived derived = { In, 0, Out, Out, In };
    Pair pair = same((Pair)derived);
    pair.second[0] = pair.first[2];

    Flat flat = (Flat)derived;
    flat.d[1] = flat.e[2] + 1;

    swap(pair.first, pair.second);
    pair.first[2] = pair.second[2] + 2;

    holders[In[1]].set(In);
    holders[In[0]].set(Out);
    holders[1].get()[3] = holders[0].get()[2] + 3;

    remembered(Out)[4] = 1;
    remembered(In)[4]++;

    Pair other = (Pair)0;
    other = In[0] ? pair : other;
    (In[1], other.first)[5] = 45;
}
