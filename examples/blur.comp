#version 450
// Blurs an image: each texel becomes the mean of the square around it.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, rgba8) uniform readonly image2D source;
layout(binding = 1, rgba8) uniform writeonly image2D blurred;
layout(constant_id = 0) const int radius = 1;

void main()
{
    ivec2 size = imageSize(source);
    ivec2 center = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(center, size))) {
        return;
    }

    vec4 sum = vec4(0);
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            sum += imageLoad(source, clamp(center + ivec2(x, y), ivec2(0), size - 1));
        }
    }
    int width = 2 * radius + 1;
    imageStore(blurred, center, sum / float(width * width));
}
