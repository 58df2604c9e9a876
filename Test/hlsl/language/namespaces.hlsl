// Names in nested and reopened namespaces, and a function that is declared in a block.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 5
// expect: 1 2 3 12 3 10
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

static int value = 1;

namespace outer {
static int value = 2;
namespace inner {
static int value = 3;
int all_three() { return ::value + outer::value + value; }
}
}

namespace outer {
int doubled() { return 2 * inner::all_three(); }
}

[numthreads(1, 1, 1)]
void main() {
    using namespace outer::inner;
    int twice(int x);
    Out[0] = ::value;
    Out[1] = outer::value;
    Out[2] = outer::inner::value;
    Out[3] = outer::doubled();
    Out[4] = all_three() / 2;
    Out[5] = twice(In[0]);
}

int twice(int x) { return 2 * x; }
