// What follows a template or a specialization does not change what their names mean.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 1 1 1 2 1 1 1 1 1 3 1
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

struct Tag { static int get() { return 1; } };
namespace shared_names { static const int y = 1; int pick(uint) { return 1; } }

namespace by_qualifier {
template <typename T> int of_namespace() { return shared_names::y; }
template <typename T> int of_struct() { return Tag::get(); }
template <typename T> int of_overload() { return shared_names::pick(0); }
struct Tag { static int get() { return 2; } };
namespace shared_names { static const int y = 2; }
}

namespace shared_names { int pick(int) { return 2; } }

namespace by_member {
using namespace shared_names;
template <typename T> int get() { return by_member::y; }
static const int y = 2;
}

template <typename T> int of_intrinsic() { return ::min(1, 3); }
int min(int, int) { return 2; }

namespace by_repetition {
namespace inner { static const int x = 3; }
using inner::x;
template <typename T> int get() { return x; }
using inner::x;
}

namespace empty {}
template <typename T> int in_block() { using namespace empty; return Tag::get(); }
namespace empty { using namespace by_qualifier; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = by_directive::early<int>();
    Out[1] = by_declaration::Box<int>::get();
    Out[2] = by_declaration::Box<int[2]>::get();
    Out[3] = by_directive::late<int>();
    Out[4] = by_qualifier::of_namespace<int>();
    Out[5] = by_qualifier::of_struct<int>();
    Out[6] = by_qualifier::of_overload<int>();
    Out[7] = by_member::get<int>();
    Out[8] = of_intrinsic<int>();
    Out[9] = by_repetition::get<int>();
    Out[10] = in_block<int>();
}
