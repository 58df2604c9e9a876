// What follows a template or a specialization does not change what their names mean.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 1 1 1 2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;

static const int x = 1;

namespace by_directive {
namespace inner { static const int x = 2; }
template <typename T> int early() { return x; }
using namespace inner;
template <typename T> int late() { return x; }
}

namespace by_declaration {
template <typename T> struct Box { static int get() { return x; } };
template <typename T> struct Box<T[2]> { static int get() { return x; } };
static const int x = 2;
}

[numthreads(1, 1, 1)]
void main() {
    Out[0] = by_directive::early<int>();
    Out[1] = by_declaration::Box<int>::get();
    Out[2] = by_declaration::Box<int[2]>::get();
    Out[3] = by_directive::late<int>();
}
