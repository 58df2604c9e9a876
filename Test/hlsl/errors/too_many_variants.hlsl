// args: -T cs_6_0 --target-env vulkan1.1
// reject: error: functions are called with more than the limit of 16384 combinations of resources
typedef RWByteAddressBuffer B;
B A0, A1, A2, A3, A4, A5, A6, A7;
#define ALL B a, B b, B c, B d, B e, B f, B g, B h
#define LEVEL(name, below) void name(ALL) { below(b, a, c, d, e, f, g, h); below(b, c, d, e, f, g, h, a); \
    below(d, b, e, a, f, h, c, g); below(a, h, f, c, b, g, e, d); }
void l0(ALL) { a.Store(0, 1); }
LEVEL(l1, l0) LEVEL(l2, l1) LEVEL(l3, l2) LEVEL(l4, l3) LEVEL(l5, l4) LEVEL(l6, l5) LEVEL(l7, l6) LEVEL(l8, l7) LEVEL(l9, l8)

[numthreads(1, 1, 1)]
void main() { l9(A0, A1, A2, A3, A4, A5, A6, A7); }
