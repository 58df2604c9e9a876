// A name that two namespaces give to a template is ambiguous there too.
// args: -T cs_6_0
// reject: the name 'x' is ambiguous
namespace a { static const int x = 1; }
namespace b { static const int x = 2; }
using namespace a;
using namespace b;

template <typename T> int get() { return x; }

[numthreads(1, 1, 1)]
void main() { get<int>(); }
