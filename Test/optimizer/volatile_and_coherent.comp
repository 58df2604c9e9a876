// Volatile loads all stay. Coherent ones are not merged, nor are reads of a storage image.
// args: --target-env vulkan1.1 -O
// count: 2 OpLoad %float
// count: 2 OpLoad %int
// count: 2 OpImageRead
// require: Volatile
// require: Coherent
// golden: none
#version 450
layout(binding = 0) coherent buffer Counted { int count; };
layout(binding = 1) volatile buffer Polled { float level; };
layout(binding = 2, r32i) uniform iimageBuffer texels;
void main() {
    float unused = level + level;
    imageStore(texels, 1, imageLoad(texels, 0) + count + count);
    imageStore(texels, 2, imageLoad(texels, 0));
}
