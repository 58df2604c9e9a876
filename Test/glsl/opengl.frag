// For OpenGL a uniform may stand outside a block, and the origin is at the lower left.
// args: --target-env opengl4.5
#version 450
layout(location = 0) uniform vec2 size;
layout(location = 0) out vec4 colour;

void main() {
    colour = vec4(gl_FragCoord.xy / size, 0, 1);
}
