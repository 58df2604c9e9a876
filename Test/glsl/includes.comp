// A header found by -I, one found beside that header, a guard, and macros from -D.
// args: -I include -D SCALE=3 -DBIAS
// input: 14
// expect: 43
#version 450
#include <scale.glsl>
#include "include/buffers.glsl"
#ifndef BIAS
#include "no such file.glsl"
#endif

void main() {
    results[0] = scaled(0) + BIAS;
}
