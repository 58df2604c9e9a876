// A missing semicolon.
// reject:
#version 450
layout(location = 0) out vec4 colour

void main() {}
