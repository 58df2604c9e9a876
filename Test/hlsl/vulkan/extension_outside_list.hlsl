// -fspv-extension limits what the compiler chooses, and not what the source names.
// args: -T cs_6_0 --target-env vulkan1.1 -fspv-extension=SPV_KHR_multiview
// args(named): '-DNAMED=[[vk::ext_extension("SPV_KHR_shader_clock")]]'
// args(unnamed): -DNAMED=
// require(named): OpExtension "SPV_KHR_shader_clock"
// reject(unnamed): SPV_KHR_shader_clock
RWStructuredBuffer<uint2> Out;

NAMED [[vk::ext_capability(5055)]] [[vk::ext_instruction(5056)]] uint2 ticks(uint scope);

[numthreads(1, 1, 1)]
void main() { Out[0] = ticks(3); }
