// `(name) - x` is a cast or a difference, by what the name means there. A `<` may be a comparison too.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 2
// expect: -1 4 -23 2 2 -2 1 4 3 1 4 7
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

struct AsType { using index = int; };
struct AsValue { static const int index = 5; };
template <class T> struct Same { using type = T; };
using Hidden = Same<AsType>::type;

static const int limit = 3;
template <class T> struct Base { using limit = int; };
template <class T> struct Derived : Base<T> { static int last() { return (limit) - 1; } };

namespace types { typedef int depth; }
namespace values {
static const int depth = 3;
namespace inner { using namespace types; int last() { return (depth) - 1; } }
}

struct Caller { template <int N> int x() { return N; } };
template <class T> int size_of() { return sizeof(T::index); }
struct stat { int field; };
int stat(int x) { return x + 1; }

template <int N> struct Number { static const int value = N; };
template <int A, int B> int least() { return Number<A < B ? A : B>::value; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = (Hidden::index) - 1;
    Out[1] = (Same<AsValue>::type::index) - 1;
    Out[2] = 1 + 3 * (Hidden::index) - 2.5f * In[0] * 2;
    Out[3] = Derived<int>::last();
    Out[4] = values::inner::last();
    Out[5] = (Hidden::index) - (Hidden::index) + 2.5f;
    Out[6] = (Hidden::index)(1.5f);
    Out[7] = least<4, 9>();
    vector<int, limit < 4 ? limit : 4> lanes = 3;
    Out[8] = lanes.z;
    int two = In[0];
    Out[9] = bool2(lanes.x < two, lanes.y > (1)).y;
    Out[10] = size_of<AsValue>();
    struct stat named = {6};
    Out[11] = stat(named.field);
}
