// decltype gives a declared type for a name, and a reference for any other l-value.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 0 1 2 3 -4
// expect: 1 1 0 1 1 1 0 0 1 4 1
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

template <typename A, typename B> struct Same { static const int value = 0; };
template <typename A> struct Same<A, A> { static const int value = 1; };

struct Item { using Type = uint; static const int count = 4; int field; };
static int row[1];
static int variable;
static const int constant = 1;
static Item item;
using Reference = __decltype(row[0]);

[numthreads(1, 1, 1)]
void main() {
    Out[0] = Same<__decltype(variable), int>::value;
    Out[1] = Same<__decltype(constant), const int>::value;
    Out[2] = Same<Reference, int>::value;
    Out[3] = Same<__decltype((variable)), Reference>::value;
    Out[4] = Same<__decltype(item.field), int>::value;
    Out[5] = Same<const Reference, Reference>::value;
    Out[6] = Same<__decltype(variable++), Reference>::value;
    Out[7] = Same<__decltype(1), int>::value;
    Out[8] = Same<typename __decltype(item)::Type, uint>::value;
    Out[9] = __decltype(item)::count;
    Out[10] = Same<row_major float2x2, float2x2>::value;
}
