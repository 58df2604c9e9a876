// Shared memory and barriers.
// args: --target-env vulkan1.1
// input: 3 1 4 1
// expect: 3 4 8 9
#version 450
layout(local_size_x = 4) in;
layout(set = 0, binding = 0) buffer Sums { uint sums[]; };
layout(set = 0, binding = 1) readonly buffer Terms { uint terms[]; };
shared uint partial[4];

void main() {
    uint lane = gl_LocalInvocationIndex;
    partial[lane] = terms[lane];
    for (uint step = 1; step < 4; step *= 2) {
        barrier();
        uint earlier = lane >= step ? partial[lane - step] : 0;
        barrier();
        partial[lane] += earlier;
    }
    sums[lane] = partial[lane];
}
