// Optimized, v / v is right for any number of lanes.
// args: -T cs_6_2 -O3 -enable-16bit-types -fvk-use-scalar-layout
// input: 3 5 7
// expect: 1.0f 1.0f 1.0f  8.0f 9.0f 1.0f  -1 -1  3 3 3  1 1  2 3 4
struct Results {
    float3 ones;
    float3 overwritten;
    int2 negated;
    uint3 sum;
    int2 narrow;
    uint3 quotient;
};

[[vk::binding(0)]] RWStructuredBuffer<Results> Out;
[[vk::binding(1)]] ByteAddressBuffer In;

[numthreads(1, 1, 1)]
void main() {
    uint3 u = In.Load3(0);
    float3 f = u;
    Out[0].ones = f / f;

    float3 overwritten = f / f;
    overwritten.xy = float2(8, 9);
    Out[0].overwritten = overwritten;

    int2 i = u.xy;
    Out[0].negated = i / -i;
    Out[0].sum = u / u + 2;

    int16_t2 narrow = int16_t2(4, 6);
    Out[0].narrow = narrow / int16_t2(4, 6);

    uint3 dividend = uint3(4, 9, 16), divisor = uint3(2, 3, 4);
    Out[0].quotient = dividend / divisor;
}
