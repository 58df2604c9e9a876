// Bindless materials: each names its textures by their index in set 2.
#pragma once

#include "frame.hlsli"

static const uint NO_TEXTURE = ~0u;

[[vk::binding(0, TEXTURE_SET)]] Texture2D g_textures[];

// The pixels of one wave may belong to several materials.
float4 SampleOr(uint index, float2 uv, float4 fallback)
{
    float2 alongX = ddx(uv);
    float2 alongY = ddy(uv);
    if (index == NO_TEXTURE)
    {
        return fallback;
    }
    return g_textures[NonUniformResourceIndex(index)].SampleGrad(g_wrapSampler, uv, alongX, alongY);
}

struct Material
{
    float4 baseColor;
    float3 emission;
    float alphaCutoff;
    float roughness;
    float metalness;
    uint baseColorMap;
    uint normalMap;
    uint surfaceMap; // Occlusion, roughness and metalness.

    float4 ColorAt(float2 uv)
    {
        return baseColor * SampleOr(baseColorMap, uv, 1);
    }

    float3 NormalAt(float2 uv, float3 normal, float4 tangent)
    {
        float2 xy = SampleOr(normalMap, uv, 0.5).xy * 2 - 1;
        float3x3 basis = float3x3(tangent.xyz, cross(normal, tangent.xyz) * tangent.w, normal);
        return normalize(mul(float3(xy, sqrt(saturate(1 - dot(xy, xy)))), basis));
    }
};

[[vk::binding(4, SCENE_SET)]] StructuredBuffer<Material> g_materials;
