// Asks a callable shader for the colour.
// args: --target-env vulkan1.2
#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec3 radiance;
layout(location = 1) callableDataEXT vec3 albedo;

void main() {
    executeCallableEXT(gl_InstanceCustomIndexEXT, 1);
    radiance = albedo / gl_HitTEXT;
}
