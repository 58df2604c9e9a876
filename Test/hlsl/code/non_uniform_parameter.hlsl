// An index stays non-uniform when its resource, or its unbounded array, is passed on.
// args: -T ps_6_0 --target-env vulkan1.2
// require: OpCapability SampledImageArrayNonUniformIndexing
// forbid: OpSwitch
Texture2D Textures[] : register(t0, space1);
SamplerState Linear;

float4 fetch(Texture2D image, float2 uv) { return image.Sample(Linear, uv); }
float4 pick(Texture2D all[], uint which, float2 uv) { return fetch(all[NonUniformResourceIndex(which)], uv); }

float4 main(float2 uv : UV, nointerpolation uint which : WHICH) : SV_Target {
    if (uv.x < 0) discard;
    return pick(Textures, which, uv);
}
