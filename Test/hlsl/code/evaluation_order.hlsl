// The right side of an assignment comes first. Arguments go in, and results come out, from left to right.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 1
// expect: 15 2 1 2 0 8 3 6 9
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

static int total;
int bump() { total += 10; return 4; }
void both(out int first, out int second) { second = 2; first = 1; }
void swap(inout int a, inout int b) { int kept = a; a = b; b = kept; }
void maybe(out int x, bool set) { if (set) x = 0; }
void halve(inout float x) { x /= 2; }

struct Counter {
    int count;
    int plus(int x) { return count + x; }
};

[numthreads(1, 1, 1)]
void main() {
    total = In[0];
    total += bump();
    Out[0] = total;

    int same;
    both(same, same);
    Out[1] = same;

    int cells[3] = { 0, 1, 2 };
    int at = 0;
    swap(cells[at++], cells[at++]);
    swap(cells[1], cells[at]);
    Out[2] = cells[0];
    Out[3] = cells[1];
    Out[4] = cells[2];

    int odd = 17 * In[0];
    halve(odd);
    Out[5] = odd;

    Counter counter = { 1 };
    Out[6] = counter.plus(counter.count++);
    int outer = 1, inner = 2;
    outer += inner += 3;
    Out[7] = outer;

    int kept = 9;
    maybe(kept, In[1]);
    Out[8] = kept;
}
