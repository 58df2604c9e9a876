// A sky that is bluer further up.
// args: --target-env vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec3 radiance;

void main() {
    radiance = mix(vec3(1), vec3(0.25, 0.5, 1), gl_WorldRayDirectionEXT.y);
}
