// The type that an intrinsic gives for arguments that it does not take as they are. Each is DXC's.
// golden: none
// args: -T cs_6_6 -Wno-conversion
// args(plain):
// args(16-bit): -enable-16bit-types
#define GIVES(T, call) _Static_assert(std::is_same<T, __decltype(call)>::value, #call)

[numthreads(1, 1, 1)]
void main()
{
    bool b; int i; uint u; half h; float f; double d; int64_t l;
    float1 f1; float2 f2; float3 f3; double3 d3; float1x3 row; float3x1 column; float2x3 wide;

    // Where numbers are wanted, a bool is a float. Where integers are, a float is an int.
    GIVES(float, abs(b));
    GIVES(float, max(b, b));
    GIVES(float, WaveActiveSum(b));
    GIVES(float, QuadReadAcrossX(b));
    GIVES(bool, WaveReadLaneFirst(b));
    GIVES(int, reversebits(f));

    // Few intrinsics compute in doubles.
    GIVES(double, abs(d));
    GIVES(double, clamp(d, 0, 1));
    GIVES(double, dot(d3, d3));
    GIVES(double, fma(d, d, d));
    GIVES(double, mad(d, d, d));
    GIVES(double, rcp(d));
    GIVES(double, saturate(d));
    GIVES(float, floor(d));
    GIVES(float, fmod(d, d));
    GIVES(float, length(d3));
    GIVES(float, lerp(d, d, d));
    GIVES(float, sqrt(d));
    GIVES(float3, cross(d3, d3));

    // Operands meet from left to right, outputs included.
    GIVES(uint64_t, min(l, u));
    GIVES(float, modf(h, f));
    GIVES(float2, modf(f, f2));

    // A result that is computed from literals is one too.
    GIVES(double, d * sqrt(2.0));
    GIVES(uint, u * max(1, 2));
    GIVES(float, sqrt(2));

    // Each side is the shorter one, even if that is 1.
    GIVES(float1, max(f1, f3));
    GIVES(float1x1, max(row, column));
    GIVES(float2x1, max(wide, column));
    GIVES(float, determinant(wide));
    GIVES(float1x1, transpose(f));
    GIVES(float1, normalize(f));
    GIVES(float, f16tof32((uint1)u));

#if __HLSL_ENABLE_16_BIT
    GIVES(half, h * sqrt(2.0));
    GIVES(half, h * select(b, 1.0, 0.5));
    GIVES(float, clamp(i, 1.5, h));
#else
    GIVES(int, reversebits((min16uint)u));
#endif
}
