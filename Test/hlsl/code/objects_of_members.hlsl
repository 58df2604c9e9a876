// The object of a static member is evaluated, a method may change a const parameter, and two bases
// keep their own members.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 10
// expect: 7 2 23 10 23 2 2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

struct Counter {
    static const int Step = 3;
    enum { Limit = 4 };
    int state;
    int next() { return ++state; }
};

static int made;
Counter make() { made++; return (Counter)0; }
int twice(const Counter counter) { return counter.next() + counter.next(); }

struct Root { int x; };
struct Left : Root { int which(int value) { return 1; } };
struct Right : Root { int which(float value) { return 2; } };
struct Both : Left, Right {};

[numthreads(1, 1, 1)]
void main() {
    Counter counter = {In[0]};
    const Counter fixed = counter;
    Both both = {1, 2};
    Out[0] = make().Step + make().Limit;
    Out[1] = made;
    Out[2] = twice(counter);
    Out[3] = counter.state;
    Out[4] = fixed.next() + fixed.next();
    Out[5] = ((Right)both).x;
    Out[6] = both.which(1.0f);
}
