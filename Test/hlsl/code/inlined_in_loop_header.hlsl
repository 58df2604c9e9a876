// An inlined function that returns early may stand in the condition and in the step of a loop.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 5
// expect: 7 4 2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

// These are inlined, since they take a local by reference.
bool more([[vk::ext_reference]] int at) { if (at >= In[0]) return false; return true; }
void advance([[vk::ext_reference]] int at) {
    for (int i = 0; i < 2; ++i) {
        if (++at != 3) return;
    }
}

[numthreads(1, 1, 1)]
void main() {
    int twice(int x);
    int at = 0;
    for (; more(at); advance(at)) {
        Out[0] += at;
        if (at & 1) continue;
    }
    at = 0;
    do { Out[1]++; advance(at); } while (more(at));
    Out[2] = twice(1);
}

int twice(int x) { return 2 * x; }
