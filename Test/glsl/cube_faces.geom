// Sends a triangle to each layer of a cube map.
#version 450
layout(triangles, invocations = 6) in;
layout(triangle_strip, max_vertices = 3) out;
layout(set = 0, binding = 0) uniform Faces { mat4 faces[6]; };

void main() {
    for (int i = 0; i < 3; i++) {
        gl_Layer = gl_InvocationID;
        gl_Position = faces[gl_InvocationID] * gl_in[i].gl_Position;
        EmitVertex();
    }
}
