// An exact match among many overloads has a rival in another namespace.
// args: -T cs_6_0
// reject: 22:5: error: the call of 'pick' with \(int\) is ambiguous
#define ONE(n) struct Filler##n { int x; }; void pick(Filler##n f) {}
#define FOUR(n) ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3)
#define SIXTEEN(n) FOUR(n##0) FOUR(n##1) FOUR(n##2) FOUR(n##3)

namespace first {
void pick(int x) {}
}
namespace second {
void pick(int x) {}
SIXTEEN(0) SIXTEEN(1) SIXTEEN(2)
}
using namespace first;
using namespace second;

[numthreads(1, 1, 1)]
void main()
{
    int whole = 0;
    pick(whole);
}
