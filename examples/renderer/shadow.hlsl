// Draws one cascade of the shadow map. Only materials with an alpha test need the pixel shader.
#include "include/material.hlsli"
#include "include/vertex.hlsli"

struct ShadowPass
{
    uint cascade;
};

[[vk::push_constant]] ShadowPass g_pass;

struct Varyings
{
    float4 clipPosition : SV_Position;
#if ALPHA_TEST
    float2 uv : TEXCOORD0;
    nointerpolation uint material : MATERIAL;
#endif
};

void VSMain(MeshVertex vertex, uint instanceIndex : SV_InstanceID, out Varyings result)
{
    Instance instance = g_instances[instanceIndex];
    float4 position = float4(ToWorld(vertex, instance).position, 1);

    result.clipPosition = mul(g_sun.cascadeMatrices[g_pass.cascade], position);
    // What stands between the sun and the cascade still casts its shadow.
    result.clipPosition.z = max(result.clipPosition.z, 0);
#if ALPHA_TEST
    result.uv = vertex.uv;
    result.material = instance.material;
#endif
}

#if ALPHA_TEST
void PSMain(Varyings input)
{
    Material material = g_materials[input.material];
    if (material.ColorAt(input.uv).a < material.alphaCutoff)
    {
        discard;
    }
}
#endif
