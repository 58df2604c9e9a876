// The sum is non-uniform and precise, and the optimizer unrolls the loop that carries it.
// args: -T ps_6_0 -O3
Texture2D maps[] : register(t0, space1);
SamplerState repeating;

float4 main(float2 uv : TEXCOORD, nointerpolation uint map : MAP) : SV_Target {
    precise float4 sum = 0;
    [unroll] for (int i = 0; i < 3; i++) {
        sum += maps[NonUniformResourceIndex(map)].Sample(repeating, uv, int2(i, 0));
    }
    return sum;
}
