// Lifts each vertex by a height map.
#version 450
layout(triangles, fractional_odd_spacing, cw) in;
layout(set = 0, binding = 0) uniform sampler2D heights;

void main() {
    vec4 point = gl_TessCoord.x * gl_in[0].gl_Position + gl_TessCoord.y * gl_in[1].gl_Position +
                 gl_TessCoord.z * gl_in[2].gl_Position;
    point.y += textureLod(heights, point.xz, 0).r;
    gl_Position = point;
}
