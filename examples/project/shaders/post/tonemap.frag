#version 450
#include "luminance.glsl"

layout(binding = 0) uniform sampler2D scene;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec3 result;

void main() {
    vec3 colour = texture(scene, uv).rgb;
    result = colour / (1.0 + luminance(colour));
}
