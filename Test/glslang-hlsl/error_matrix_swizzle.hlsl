// glslang would leave this swizzle out and go on.
// args: --frontend glslang -T ps_6_0
// reject:
float4 main(float2x2 turn : TURN) : SV_Target
{
    return float4(turn._m00_m11, 0, 1);
}
