// A function is emitted once for the memory that it is passed, however many calls lead to it.
// args: -T cs_6_0 --target-env vulkan1.1
// count: 10 OpFunction %
#define LEVEL(name, f) void name(inout int n) { f(n); f(n); f(n); f(n); f(n); f(n); }
void a(inout int n) { ++n; }
LEVEL(b, a) LEVEL(c, b) LEVEL(d, c) LEVEL(e, d) LEVEL(f, e) LEVEL(g, f) LEVEL(h, g) LEVEL(i, h)
groupshared int counts[2];

[numthreads(2, 1, 1)]
void main(uint thread : SV_GroupIndex) { i(counts[thread]); }
