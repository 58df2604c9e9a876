#version 450

const int LIGHT_COUNT = 4;

struct Light {
    vec3 position;
    float range;
    vec3 color;
};

layout(set = 0, binding = 0) uniform Scene {
    vec3 eye;
    float exposure;
    Light lights[LIGHT_COUNT];
} scene;
layout(set = 1, binding = 0) uniform sampler2D colorMap;
layout(set = 1, binding = 1) uniform sampler2D roughnessMap;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 result;

vec3 shade(Light light, vec3 albedo, float roughness, vec3 facing, vec3 view)
{
    vec3 toward = light.position - position;
    float falloff = clamp(1.0 - length(toward) / light.range, 0.0, 1.0);
    vec3 direction = normalize(toward);
    float diffuse = max(dot(facing, direction), 0.0);
    float highlight = max(dot(facing, normalize(direction + view)), 0.0);
    float specular = pow(highlight, mix(128.0, 2.0, roughness));
    return light.color * falloff * falloff * (albedo * diffuse + specular);
}

void main()
{
    vec4 albedo = texture(colorMap, uv);
    if (albedo.a < 0.5) {
        discard;
    }
    float roughness = texture(roughnessMap, uv).g;
    vec3 view = normalize(scene.eye - position);
    vec3 color = albedo.rgb * 0.03;
    for (int i = 0; i < LIGHT_COUNT; i++) {
        color += shade(scene.lights[i], albedo.rgb, roughness, normalize(normal), view);
    }
    result = vec4(1.0 - exp(-color * scene.exposure), albedo.a);
}
