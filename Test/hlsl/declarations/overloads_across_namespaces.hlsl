// `using namespace` adds overloads to the nearest scope that encloses both namespaces.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 1 2 3 1 4 5 2 2 8
[[vk::binding(0)]] RWStructuredBuffer<int> Out;

int pick(int) { return 1; }
namespace reals { int pick(float) { return 2; } }
namespace naturals { int pick(uint) { return 3; } }
namespace truths { int pick(bool) { return 4; } }
using namespace reals;
using namespace naturals;

namespace hiding {
int pick(double) { return 5; }
using namespace truths;
int test() { return pick(true); }
}

namespace both {
using namespace naturals;
using namespace reals;
}

template <typename T> int relay(T value) { return pick(value); }
namespace reals { int pick(half) { return 6; } }

static int total = 7;
void raise(inout int counter = total) { counter++; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = pick(1);
    Out[1] = pick(1.0f);
    Out[2] = pick(1u);
    using namespace truths;
    Out[3] = pick(1);
    Out[4] = pick(true);
    Out[5] = hiding::test();
    Out[6] = both::pick(1.0f);
    Out[7] = relay(1.0h);
    raise();
    Out[8] = total;
}
