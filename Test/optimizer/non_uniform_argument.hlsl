// An index that is NonUniform in the caller makes the resource so in the inlined callee.
// args: -T ps_6_0 --target-env vulkan1.2 -O
// count: 4 OpDecorate %\w+ NonUniform
// golden: none
Texture2D images[];
SamplerState linear_sampler;
float4 fetch(uint index, float2 uv) { return images[index].Sample(linear_sampler, uv); }
float4 main(float2 uv : UV, uint index : INDEX) : SV_Target { return fetch(NonUniformResourceIndex(index), uv); }
