// A name in parentheses, or before `<`, means what its own scope declares.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 1
// expect: 1 3 4 4 1 -1 1
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

#define EQUAL(a, b) ((a) == (b))

struct Light { int power; };
enum class Kind { Mesh, Light };

template <typename A, typename B> A first(A a, B b) { return a; }
enum class Channel { R, G, B, A };

void elsewhere() { typedef float Count; }
struct Limits { static const int Count = 5; static const int first = 3; };
namespace sizes { static const int Count = 5; typedef int Mesh; }
using namespace sizes;

struct Later {
    bool is_lit() { return EQUAL(Light, 1); }
    int Light;
};

[numthreads(1, 1, 1)]
void main() {
    int one = In[0];
    Later later = {one};
    Out[0] = EQUAL((Kind)one, Kind::Light);
    Out[1] = (int)(Channel::A);
    Out[2] = (Limits::Count) - 1;
    Out[3] = (Count) - 1;
    Out[4] = Limits::first < 5 && one > 0;
    Out[5] = (sizes::Mesh) - 1.5;
    Out[6] = later.is_lit();
}
