// args: -T cs_6_0 --target-env vulkan1.1
// reject: error: calls that have to be inlined expand the shader past the limit
#define REFERENCE [[vk::ext_reference]] int n
#define LEVEL(name, f) void name(REFERENCE) { f(n); f(n); f(n); f(n); f(n); f(n); }
void a(REFERENCE) { ++n; }
LEVEL(b, a) LEVEL(c, b) LEVEL(d, c) LEVEL(e, d) LEVEL(f, e) LEVEL(g, f) LEVEL(h, g) LEVEL(i, h)

[numthreads(1, 1, 1)]
void main() { int count = 0; i(count); }
