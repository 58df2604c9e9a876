// The error is at the one offset that unrolling does not make a constant.
// args: -T ps_6_6
// args(plain):
// args(debug): -fspv-debug=vulkan-with-source
// reject: :14:47: error: the offset
Texture2D Colours;
SamplerState Linear;

float4 main(float2 at : TEXCOORD, int2 offset : OFFSET) : SV_Target {
    float4 sum = 0;
    [unroll] for (int i = 0; i < 2; i++) {
        sum += Colours.Sample(Linear, at, int2(i, 0));
    }
    sum += Colours.SampleLevel(Linear, at, 0, offset);
    [unroll] for (int i = 0; i < 2; i++) {
        sum += Colours.Sample(Linear, at, int2(0, i));
    }
    return sum;
}
