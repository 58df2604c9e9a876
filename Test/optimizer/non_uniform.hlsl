// The same index is used with and without NonUniform, and the two accesses stay apart.
// args: -T ps_6_0 --target-env vulkan1.2 -O
// count: 2 OpSampledImage
// count: 4 OpDecorate %\w+ NonUniform
Texture2D images[];
SamplerState linear_sampler;
float4 main(float2 uv : UV, uint index : INDEX) : SV_Target {
    float4 first = images[index].Sample(linear_sampler, uv);
    return first + images[NonUniformResourceIndex(index)].Sample(linear_sampler, uv);
}
