// SCALE is not defined, and the message names the header that uses it.
// reject:
#version 450
#include "include/scale.glsl"

void main() {}
