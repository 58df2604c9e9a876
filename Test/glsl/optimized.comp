// -O inlines the call and keeps no local variable.
// args: -O -D SCALE=4 --target-env vulkan1.1
// input: 5
// expect: 40
#version 450
#include "include/scale.glsl"

void main() {
    int once = scaled(0);
    results[0] = once + once;
}
