// DXC lets a method's `out` or `inout` parameter take a constant, and in code that is not
// evaluated a temporary. A variable whose value is not known takes what is written.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 1 20
// expect: 6 1 7 20 1 0
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] StructuredBuffer<uint> In;

struct Tally {
    uint count;
};
struct Adder {
    uint add(inout uint to) { to += 5; return to - 5; }
    static void reset(out Tally tally) { tally.count = 7; }
};
uint afterReset(const Tally tally) { Adder::reset(tally); return tally.count; }

template <typename T> T some() { return (T)0; }
template <typename T, typename = uint> struct CanAdd { static const uint value = 0; };
template <typename T> struct CanAdd<T, __decltype(some<T>().add(some<uint>()))> {
    static const uint value = 1;
};

[numthreads(1, 1, 1)]
void main() {
    Adder adder;
    const uint own = In[0];
    Out[1] = adder.add(own);
    Out[0] = own;
    Tally tally = {In[0]};
    Out[2] = afterReset(tally);
    Out[3] = adder.add(In[1]);
    Out[4] = CanAdd<Adder>::value;
    Out[5] = CanAdd<Tally>::value;
}
