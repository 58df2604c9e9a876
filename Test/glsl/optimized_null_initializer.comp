// Workgroup memory takes no initializer but a null, which the optimizer must leave as one.
// args: -O --target-env vulkan1.3
// input: 2
// expect: 0 4
#version 450
#extension GL_EXT_null_initializer : require

layout(binding = 0) buffer Out { uint results[]; };
layout(binding = 1) buffer In { uint index; };

shared uint counts[3] = {};

void main() {
    counts[index] += 4;
    results[0] = counts[index - 1];
    results[1] = counts[2];
}
