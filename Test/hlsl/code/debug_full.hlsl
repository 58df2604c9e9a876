// Debug info (full) covers scopes, parameters and methods, and changes no result.
// args: -T cs_6_2 --target-env vulkan1.1 -fspv-debug=vulkan-with-source
// input: 3
// expect: 6 9
// require: DebugLocalVariable
// require: DebugLexicalBlock
// require: OpExtInstWithForwardRefsKHR
// forbid: DebugFunction %\w+ %\w+ %\w+ %uint_0 
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

struct Sum {
    int value;
    void add(int term) { value += term; }
};
static Sum kept;

int triangular(RWStructuredBuffer<int> source, out int last) {
    Sum sum = { 0 };
    for (int i = 1; i <= source[0]; ++i) {
        int term = i;
        sum.add(term);
        last = term;
    }
    return sum.value;
}

[numthreads(1, 1, 1)]
void main() {
    int last;
    Out[0] = triangular(In, last);
    if (last != 3) return;
    kept.add(last * last);
    Out[1] = kept.value;
}
