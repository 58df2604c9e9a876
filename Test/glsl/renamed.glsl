// The stage comes from -S, and main() gets another name in the module.
// args: -S comp -E clear --target-env spv1.5 -Os
#version 450
layout(set = 0, binding = 0, r32ui) writeonly uniform uimage2D counts;

void main() {
    imageStore(counts, ivec2(gl_GlobalInvocationID), uvec4(0));
}
