// args: -T cs_6_0 --target-env vulkan1.1
// reject: error: calls that have to be inlined, .* past the limit
#define LEVEL(name, below) void name() { below(); below(); below(); below(); below(); below(); }
struct Shared {
    int count;
    void a() { ++count; }
    LEVEL(b, a) LEVEL(c, b) LEVEL(d, c) LEVEL(e, d) LEVEL(f, e) LEVEL(g, f) LEVEL(h, g) LEVEL(i, h)
};
groupshared Shared one;

[numthreads(1, 1, 1)]
void main() { one.i(); }
