// What follows from the type that an intrinsic computes in.
// args: -T cs_6_6 --target-env vulkan1.1 -enable-16bit-types -Wno-conversion
// input: 1 -2.0f 16777217 -3
// expect: 0.5f 31 0.0f 1000000000 0.90929743f 16896 3.0f 0
[[vk::binding(0)]] RWByteAddressBuffer Out;
[[vk::binding(1)]] ByteAddressBuffer In;

[numthreads(1, 1, 1)]
void main()
{
    bool yes = In.Load(0);
    double one = In.Load(0);
    Out.Store(0, max(yes, yes) / 2);
    Out.Store(4, countbits(In.Load<float>(4)));
    Out.Store(8, frac(In.Load(8) + one / 2));

    // Literals that meet a double are doubles, though Vulkan has no sine of one.
    double third = one * rcp(3.0);
    Out.Store(12, (uint)(third * 3e9 + 0.5));
    Out.Store(16, (float)(one * sin(2.0)));

    // A literal becomes a half before its bits are taken.
    Out.Store(20, (uint)asuint16(3));
    Out.Store(24, lerp(float1(In.Load(0)), float2(5, 9), 0.5).x);

    int64_t old;
    Out.Store(28, In.Load(12));
    Out.InterlockedAdd(28, In.Load<int>(0), old);
    Out.Store(28, (uint)(old >> 32));
}
