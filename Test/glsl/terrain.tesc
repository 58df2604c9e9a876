// Divides a patch more finely the nearer it is.
#version 450
layout(vertices = 3) out;

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    gl_TessLevelOuter[gl_InvocationID] = clamp(64 / gl_in[gl_InvocationID].gl_Position.w, 1, 16);
    barrier();
    if (gl_InvocationID == 0) {
        gl_TessLevelInner[0] = max(gl_TessLevelOuter[0], gl_TessLevelOuter[1]);
    }
}
