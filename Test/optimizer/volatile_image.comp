// A read of a volatile image stays, and so does a loop that waits on one.
// args: --target-env vulkan1.1 -O
// count: 2 OpImageRead
// golden: none
#version 450
layout(binding = 0, r32ui) uniform volatile uimage2D flags;
layout(binding = 1) buffer OutBlock { uint Out[]; };
void main() { imageLoad(flags, ivec2(1)); while (imageLoad(flags, ivec2(0)).x == 0) {} Out[0] = 1; }
