// A parameter takes a descriptor as it is declared: with its format, joined to its sampler, or in
// push constants.
// args: -T ps_6_0 --target-env vulkan1.1
// forbid: OpBitcast
// forbid: OpTypeImage .* Rgba32f
// forbid: OpSampledImage
// forbid: %Filter = OpVariable
struct Settings {
    bool is_on;
    float scales[2];
    float2x2 turn;
};

[[vk::image_format("rgba8")]] RWTexture2D<float4> Small;
[[vk::image_format("rgba16f")]] RWTexture2D<float4> Large[];
[[vk::combinedImageSampler]] [[vk::binding(5)]] Texture2D Source;
[[vk::combinedImageSampler]] [[vk::binding(5)]] SamplerState Filter;
[[vk::push_constant]] ConstantBuffer<Settings> Pushed;
ConstantBuffer<Settings> Bound;

void write(RWTexture2D<float4> target, float4 colour) { target[uint2(0, 0)] = colour; }
void write_first(RWTexture2D<float4> targets[], float4 colour) { write(targets[0], colour); }
float4 sample(Texture2D texture, SamplerState filter, float2 uv) { return texture.Sample(filter, uv); }

float2 apply(ConstantBuffer<Settings> buffer, float2 uv) {
    Settings whole = buffer;
    return buffer.is_on ? mul(whole.turn, uv) * whole.scales[1] : uv;
}

void main(float2 uv : UV) {
    write(Small, sample(Source, Filter, apply(Pushed, uv)));
    write_first(Large, apply(Bound, uv).xyxy);
}
