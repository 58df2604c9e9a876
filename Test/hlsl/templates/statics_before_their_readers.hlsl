// A static of a template is initialized before a global that reads it through a function template.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 3
// expect: 9 9 10 0 3
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

static int given = In[0];

template <typename T> struct Square { static const T value = given * given; };
template <typename T> T square() { return Square<T>::value; }
template <typename T> static const T successor = square<T>() + 1;
template <typename T> T next() { return successor<T>; }

static const uint first = next<uint>();
static const int second = square<int>();

// Any other static waits for its turn.
int read_late();
static int early = read_late();
static int late = In[0];
int read_late() { return late; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = second;
    Out[1] = square<int>();
    Out[2] = first;
    Out[3] = early;
    Out[4] = late;
}
