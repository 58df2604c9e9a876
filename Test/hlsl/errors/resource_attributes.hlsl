// Each attribute is for some kinds of global only, whether or not that is used.
// args: -T cs_6_0 --target-env vulkan1.1
// reject: 'vk::binding' is for a resource
// reject: 'vk::counter_binding' is for
// reject: only one block of push constants
// reject: did you mean 'rgba16f'
// reject: the format 'r32ui' is read as 'uint'
// reject: 'alone' needs a texture
// reject: cannot be 'static'
// reject: warning: Direct3D wants a 'u' register for 'misfiled'
struct Pushed { float x; };
[[vk::binding(1)]] float loose;
[[vk::counter_binding(2)]] StructuredBuffer<int> readOnly;
[[vk::push_constant]] Pushed first;
[[vk::push_constant]] Pushed second;
[[vk::image_format("rgba16ff")]] RWTexture2D<float4> misspelt;
[[vk::image_format("r32ui")]] RWTexture2D<float> mismatched;
[[vk::combinedImageSampler]] SamplerState alone : register(s4);
[[vk::input_attachment_index(0)]] static SubpassInput hidden;
RWBuffer<int> misfiled : register(t0);

[numthreads(1, 1, 1)]
void main() {}
