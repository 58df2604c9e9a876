// Angle brackets do not look beside the file.
// reject:
#version 450
#include <include/buffers.glsl>

void main() {}
