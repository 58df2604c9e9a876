// `using` adds overloads to those of its scope, and what arrives twice is no rival of itself.
// args: -T cs_6_0 --target-env vulkan1.1
// input: -9
// expect: 3 1 2 4 9 5 6 7
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

namespace pairs { int abs(int2) { return 1; } }
namespace triples { int abs(int3) { return 2; } }
namespace both { using namespace pairs; using namespace triples; }
int abs(int) { return 3; }
using both::abs;

struct Tag {};
namespace tags {
int sign(Tag) { return 4; }
using ::sign;
}

namespace origin { static int five = 5; typedef int Number; }
namespace relay { using origin::five; typedef int Number; }
using namespace origin;
using namespace relay;

// A template sees neither a later rival nor a later `using namespace`.
namespace seen { static int six = 6; static int seven = 7; }
namespace unseen { static int seven = 0; }
using namespace seen;
template <typename T> T six_of() { return six; }
template <typename T> T seven_of() { return seven; }
static int six = 0;
using namespace unseen;

namespace entry {
[numthreads(1, 1, 1)]
void main() {
    int given = In[0];
    Out[0] = abs(given);
    Out[1] = abs(given.xx);
    Out[2] = abs(given.xxx);
    Out[3] = tags::sign((Tag)0);
    Out[4] = tags::sign(given) * given;
    Out[5] = (Number)five;
    Out[6] = six_of<int>();
    Out[7] = seven_of<int>();
}
}
using entry::main;
using entry::main;
