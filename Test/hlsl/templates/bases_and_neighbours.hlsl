// A template sees only the bases that do not depend on it, and a call the namespaces of bases and of
// template arguments.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 2 1 1 1 2 2 1 2 2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;

static const int K = 1;
static const int L = 1;
struct Plain { static const int L = 2; };
template <int N> struct Base { static const int K = 2; };
template <int N> struct Mixed : Plain, Base<N + 1> {
    static int plain() { return L; }
    static int dependent() { return K; }
};
template <typename T> struct Outer {
    struct Inner : T { static int dependent() { return K; } };
    struct Fixed : Base<0> { static int known() { return K; } };
};

template <typename T> struct Box {};
template <typename T> int pick(T value) { return 1; }
namespace near {
struct Thing {};
int pick(Box<Thing> box) { return 2; }
int inherited(Thing thing) { return 2; }
}
struct Derived : near::Thing {};

template <typename T> struct Rank { enum { value = 0 }; };
template <typename T, int N> struct Rank<T[N]> { enum { value = 1 }; };
template <typename T, int N, int M> struct Rank<T[N][M]> { enum { value = 2 }; };

[numthreads(1, 1, 1)]
void main() {
    Out[0] = Mixed<1>::plain();
    Out[1] = Mixed<1>::dependent();
    Out[2] = Outer<Base<0> >::Inner::dependent();
    Out[3] = pick((Box<int>)0);
    Out[4] = pick((Box<near::Thing>)0);
    Out[5] = inherited((Derived)0);
    Out[6] = Rank<int[2]>::value;
    Out[7] = Rank<int[2][3]>::value;
    Out[8] = Outer<Plain>::Fixed::known();
}
