// Offsets that unrolling makes constant.
// args: -T ps_6_0 --target-env vulkan1.1
Texture2D<float> Shadow;
SamplerComparisonState Less;

float main(float3 at : TEXCOORD) : SV_Target {
    float lit = 0;
    [unroll] for (int x = -1; x <= 1; x++) {
        lit += Shadow.SampleCmpLevelZero(Less, at.xy, at.z, int2(x, 0));
    }
    return lit / 3;
}
