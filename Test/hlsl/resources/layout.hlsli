// One buffer, which each layout_*.hlsl reads under its own rules.
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
struct Inner { uint3 three; };
[[vk::binding(1)]] tbuffer Data {
    uint first;
    uint3 packed;
    Inner inner;
    uint pair[2];
    uint last;
};

[numthreads(1, 1, 1)]
void main() {
    Out[0] = first;
    Out[1] = packed.x;
    Out[2] = inner.three.x;
    Out[3] = pair[0];
    Out[4] = pair[1];
    Out[5] = last;
}
