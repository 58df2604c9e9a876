#version 310 es
// GLSL ES, where nothing may come before the version. Precision becomes a decoration.
precision mediump float;
layout(location = 0) in vec3 tint;
layout(location = 0) out vec4 colour;

void main() {
    colour = vec4(sqrt(tint), 1.0);
}
