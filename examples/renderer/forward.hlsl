// Draws lit meshes.
#include "include/brdf.hlsli"
#include "include/material.hlsli"
#include "include/shadows.hlsli"
#include "include/vertex.hlsli"

struct Varyings
{
    float4 clipPosition : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float2 uv : TEXCOORD0;
    nointerpolation uint material : MATERIAL;
};

// Culling gives each draw its instance as the first, and Vulkan counts SV_InstanceID from there.
Varyings VSMain(MeshVertex vertex, uint instanceIndex : SV_InstanceID)
{
    Instance instance = g_instances[instanceIndex];
    vertex = ToWorld(vertex, instance);

    Varyings result;
    result.clipPosition = mul(g_camera.viewProjection, float4(vertex.position, 1));
    result.position = vertex.position;
    result.normal = vertex.normal;
    result.tangent = vertex.tangent;
    result.uv = vertex.uv;
    result.material = instance.material;
    return result;
}

float3 Illuminate(Light light, float3 position, out float3 toLight)
{
    float3 offset = light.position - position;
    float squaredDistance = max(dot(offset, offset), 1e-4);
    float falloff = Square(saturate(1 - Square(squaredDistance / Square(light.range)))) / squaredDistance;

    toLight = offset * rsqrt(squaredDistance);
    if (light.kind == LightKind::Spot)
    {
        float2 cone = f16tof32(uint2(light.packedCone, light.packedCone >> 16));
        falloff *= smoothstep(cone.y, cone.x, dot(-toLight, light.direction));
    }
    return light.intensity * falloff;
}

float4 PSMain(Varyings input, bool isFront : SV_IsFrontFace) : SV_Target
{
    Material material = g_materials[input.material];
    float4 color = material.ColorAt(input.uv);
    float3 maps = SampleOr(material.surfaceMap, input.uv, 1).rgb;
    float3 normal = normalize(isFront ? input.normal : -input.normal);
    float3 bumped = normal;
#if NORMAL_MAP
    bumped = material.NormalAt(input.uv, normal, input.tangent);
#endif
#if ALPHA_TEST
    clip(color.a - material.alphaCutoff);
#endif

    brdf::Surface surface = brdf::Surface::Make(bumped, normalize(g_camera.position - input.position), color.rgb,
                                                material.roughness * maps.g, material.metalness * maps.b);
    float3 radiance = material.emission + g_ambient * surface.diffuse * maps.r;
    radiance += brdf::Evaluate(surface, g_sun.direction) * g_sun.illuminance * SunVisibility(input.position, normal);

    [loop]
    for (uint i = 0; i < g_lightCount; ++i)
    {
        float3 toLight;
        float3 illuminance = Illuminate(g_lights[i], input.position, toLight);
        radiance += brdf::Evaluate(surface, toLight) * illuminance;
    }
    return float4(radiance, color.a);
}
