// A name that two namespaces bring is ambiguous, even as an exact match among many overloads.
// args: -T cs_6_0
// reject: 28:5: error: the call of 'pick' with \(int\) is ambiguous
// reject: 29:5: error: the call of 'pick' with \(int\) is ambiguous
// reject: 30:13: error: the name 'count' is ambiguous
// reject: 31:5: error: the name 'Number' is ambiguous
#define ONE(n) struct Filler##n { int x; }; void pick(Filler##n f) {}
#define FOUR(n) ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3)
#define SIXTEEN(n) FOUR(n##0) FOUR(n##1) FOUR(n##2) FOUR(n##3)
#define MANY SIXTEEN(0) SIXTEEN(1) SIXTEEN(2)

namespace first { void pick(int x) {} static int count; typedef int Number; }
namespace second { void pick(int x) {} MANY static int count; typedef float Number; }
using namespace first;
using namespace second;

namespace lender { void pick(int x, int y = 0) {} }
namespace borrower {
using lender::pick;
void pick(int x) {}
MANY
}

[numthreads(1, 1, 1)]
void main()
{
    int whole = 0;
    pick(whole);
    borrower::pick(whole);
    whole = count;
    Number number;
}
