// A `break` that a constant turns off does not make a loop with a run-time bound look finite.
// args: -T ps_6_0 --target-env vulkan1.1 -O
// count: 1 OpLoopMerge
// count: 2 ConstOffset
// golden: none
Texture2D image; SamplerState linear_sampler; int count;
float4 blur(float2 uv, bool stops) {
    float4 sum = 0;
    [unroll] for (int i = 0; i < count; i++) {
        if (stops) break;
        [unroll] for (int j = 0; j < 4; j++) sum = sum * sum + sin(sum + uv.xyxy * j) * i;
    }
    return sum;
}
float4 main(float2 uv : UV) : SV_Target {
    float4 sum = blur(uv, false);
    [unroll] for (int k = 1; k < 3; k++) sum += image.Sample(linear_sampler, uv, int2(k, 0));
    return sum;
}
