// Default arguments, nested structs and outer definitions of a template wait until they are used.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 0 1 2 3 -4
// expect: 6 6 1 5 2 1 7 2 3
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

struct Keep { int apply(int v) { return v; } static Keep make() { Keep k; return k; } };
struct Triple { int apply(int v) { return 3 * v; } };
template <typename Op> int run(int v, Op op = Keep::make()) { return op.apply(v); }
template <typename Op> struct Runner {
    static int run(int v, Op op = Keep::make()) { return op.apply(v); }
};

template <typename T> struct Box {
    static const int one = 1;
    static T unused;
    struct Unused { typename T::missing field; int get(); };
    struct Outside;
    struct Special { static const int value = 1; };
    int later(int value = seven) { return value; }
    template <typename U> int of(U) { return 1; }
    static const int seven = 7;
};
template <typename T> T Box<T>::unused = T::missing;
template <typename T> int Box<T>::Unused::get() { return 0; }
template <typename T> struct Box<T>::Outside { T field; int next(); };
template <typename T> int Box<T>::Outside::next() { return field + 1; }
template <> struct Box<int>::Special { static const int value = 2; };
template <> template <typename U> int Box<int>::of(U) { return 2; }
template <> template <> int Box<float>::of<int>(int) { return 3; }

[numthreads(1, 1, 1)]
void main() {
    Triple triple;
    Box<int> box;
    Box<float> other;
    Box<int>::Outside outside = {4};
    Out[0] = run(In[2], triple);
    Out[1] = Runner<Triple>::run(2, triple);
    Out[2] = Box<int>::one;
    Out[3] = outside.next();
    Out[4] = Box<int>::Special::value;
    Out[5] = Box<float>::Special::value;
    Out[6] = box.later();
    Out[7] = box.of(1u);
    Out[8] = other.of(In[0]);
}
