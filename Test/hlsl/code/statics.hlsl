// Statics of every shape start in order, and an initializer with an effect runs even if nothing reads its variable.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 2
// expect: 1 30 5 -3 7 0 3 4
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

struct Flags { uint low : 3; int high : 4; bool on : 1; };

static int calls;
int count() { return ++calls; }
static int unread = count();
static const int Table[2][3] = { { 1, 2, 3 }, { 10, 20, 30 } };
static Flags flags = { 5, -3, true };
static Flags blank[40];

int sequence(int start) {
    static int next = start + calls;
    return next++;
}

[numthreads(1, 1, 1)]
void main() {
    Out[0] = calls;
    Out[1] = Table[1][In[0]];
    Out[2] = flags.low;
    Out[3] = flags.high;
    Out[4] = (flags.low = 14 + flags.on);
    Out[5] = blank[In[0]].high;
    Out[6] = sequence(In[0]);
    Out[7] = sequence(100);
}
