#version 450
#include "../include/luminance.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8) uniform readonly image2D scene;
layout(binding = 1) buffer Histogram { uint bins[256]; };

void main() {
    vec3 colour = imageLoad(scene, ivec2(gl_GlobalInvocationID.xy)).rgb;
    atomicAdd(bins[uint(luminance(colour) * 255.0)], 1u);
}
