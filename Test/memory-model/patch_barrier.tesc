// The older model's barrier orders a patch's outputs without saying so.
// args: --target-env vulkan1.2 --vulkan-memory-model
// require: OpControlBarrier %uint_2 %uint_2 %uint_4104
// golden: none
#version 460
layout(vertices = 2) out;
layout(location = 0) out float weights[];
void main() { weights[gl_InvocationID] = 1; barrier(); gl_TessLevelOuter[0] = weights[1]; }
