// Calls that no intrinsic takes.
// args: -T vs_6_0
// reject:
struct S { float x; };

float4 main(float3x2 m : M) : SV_Position
{
    S s;
    uint local;
    InterlockedAdd(local, 1);
    return sqrt(s) + clamp(1, 2) + determinant(m[0]) + asuint(1.0L) + satruate(1) + tex2D(0, 0);
}
