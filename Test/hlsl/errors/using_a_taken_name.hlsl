// 'using' may repeat a name, but not give it a second meaning.
// args: -T cs_6_0
// reject: redefinition of 'x'
namespace a { static const int x = 1; }
namespace b { static const int x = 2; }
using a::x;
using a::x;
using b::x;

[numthreads(1, 1, 1)]
void main() {}
