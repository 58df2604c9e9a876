// args: -T ps_6_6
// reject:
Texture2D<float> Shadow;
SamplerComparisonState Less;

float main(float3 at : TEXCOORD, int2 offset : OFFSET) : SV_Target {
    return Shadow.SampleCmpLevelZero(Less, at.xy, at.z, offset);
}
