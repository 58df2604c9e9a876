// In every part of a template, a name means what precedes it. Only a dependent call looks on.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 0 1 2 3 -4
// expect: 1 1 1 4 1 1 2 11 1 3
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

static const int level = 1;
typedef int Cell;
namespace config { static const int level = 1; }
int depth() { return 1; }

namespace app {
template <typename T, int Level = level> T of_default() { return Level; }
template <typename T, int Level = config::level> T of_qualifier() { return Level; }
template <typename T> struct Holder { static const T value = level; Cell cell; };
template <typename T> T of_argument(T value = level) { return value; }
static const int level = 2;
typedef int2 Cell;
namespace config { static const int level = 2; }
}

namespace tags { struct Tag {}; int pick(Tag, float) { return 1; } }
template <typename T> int plain_call(T) { tags::Tag tag; return pick(tag, In[1]); }
template <typename T> int dependent_call(T tag) { return pick(tag, In[1]); }
namespace tags { int pick(Tag, int) { return 2; } }

template <typename T> struct Base { static const int level = 2; int depth() { return 2; } };
template <typename T> struct Derived : Base<T> {
    using Parent = Base<T>;
    struct Inner : Parent { int get() { return level; } };
    int get() { return 10 * level + depth(); }
};

namespace lib {
template <int N> struct Number { static const int value = N; };
template <typename T> struct Rank : Number<0> {};
}
template <> struct lib::Rank<float> : Number<3> {};

[numthreads(1, 1, 1)]
void main() {
    tags::Tag tag;
    Derived<int> derived;
    Derived<int>::Inner inner;
    Out[0] = app::of_default<int>();
    Out[1] = app::of_qualifier<int>();
    Out[2] = app::Holder<int>::value;
    Out[3] = sizeof(app::Holder<int>);
    Out[4] = app::of_argument<int>();
    Out[5] = plain_call(tag);
    Out[6] = dependent_call(tag);
    Out[7] = derived.get();
    Out[8] = inner.get();
    Out[9] = lib::Rank<float>::value;
}
