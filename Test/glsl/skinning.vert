// Blends four joint matrices, with the camera in push constants.
#version 450
layout(push_constant) uniform Camera { mat4 view_projection; };
layout(set = 0, binding = 0) readonly buffer Joints { mat4 joints[]; };
layout(location = 0) in vec3 position;
layout(location = 1) in uvec4 joint_indices;
layout(location = 2) in vec4 weights;

void main() {
    mat4 skin = mat4(0);
    for (int i = 0; i < 4; i++) {
        skin += weights[i] * joints[joint_indices[i]];
    }
    gl_Position = view_projection * skin * vec4(position, 1);
}
