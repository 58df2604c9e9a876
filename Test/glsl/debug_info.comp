// With -g the module has the text of each file, and lines that name the right one.
// args: -g -D SCALE=2 --target-env vulkan1.1
// input: 21
// expect: 42
#version 450
#include "include/scale.glsl"

void main() {
    results[0] = scaled(0);
}
