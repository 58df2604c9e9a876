// A method that returns early may stand in the condition and in the step of a loop.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 5
// expect: 7 4 2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

struct Cursor {
    int at;
    bool more() { if (at >= In[0]) return false; return true; }
    void advance() {
        for (int i = 0; i < 2; ++i) {
            if (++at != 3) return;
        }
    }
};
static Cursor cursor;

[numthreads(1, 1, 1)]
void main() {
    int twice(int x);
    for (; cursor.more(); cursor.advance()) {
        Out[0] += cursor.at;
        if (cursor.at & 1) continue;
    }
    cursor.at = 0;
    do { Out[1]++; cursor.advance(); } while (cursor.more());
    Out[2] = twice(1);
}

int twice(int x) { return 2 * x; }
