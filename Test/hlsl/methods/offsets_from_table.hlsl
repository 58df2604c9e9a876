// Each offset becomes a constant without -O3, though a loop takes it from a table, by way of another.
// args: -T ps_6_0
Texture2D<float> shadows;
SamplerComparisonState comparing;
static const int2 taps[] = {{-1, 0}, {1, 2}};

float main(float3 position : POSITION) : SV_Target {
    const int order[] = {1, 0};
    float light = 0;
    [unroll] for (int i = 0; i < 2; i++) {
        light += shadows.SampleCmp(comparing, position.xy, position.z, taps[order[i]]);
    }
    return light;
}
