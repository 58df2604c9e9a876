// The overload with the cheapest conversions wins.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 1
// expect: 1 2 1 2 1 2 1 2 7 1 1 2 2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

struct Base { int x; };
struct Middle : Base {};
struct Leaf : Middle {};

int widen(double x) { return 1; }
int widen(int x) { return 2; }
int splat(int x) { return 1; }
int splat(float3 x) { return 2; }
int keep(int4 x) { return 1; }
int keep(float2 x) { return 2; }
int nearest(Base x) { return 1; }
int nearest(Middle x) { return 2; }
int plain(int x) { return 1; }
template <typename T> int plain(T x) { return 2; }
int max(Base a, Base b) { return 7; }
void give(out int x) { x = 1; }
void give(out float x) { x = 2; }

namespace shapes {
struct Disc { int radius; };
int diameter(Disc disc) { return 2 * disc.radius; }
}

[numthreads(1, 1, 1)]
void main() {
    int i = In[0];
    float f = i;
    Leaf leaf = { i };
    Out[0] = widen(f);
    Out[1] = splat(f);
    Out[2] = keep(f.xxxx);
    Out[3] = nearest(leaf);
    Out[4] = plain(i);
    Out[5] = plain(f);
    Out[6] = plain(3);
    Out[7] = plain<>(i);
    Out[8] = max(leaf, leaf);
    Out[9] = max(i, 0);
    give(i);
    give(f);
    Out[10] = i;
    Out[11] = f;
    shapes::Disc disc = { i };
    Out[12] = diameter(disc);
}
