// The sun's cascaded shadow map. -D SHADOW_RADIUS=n filters over 2n + 1 texels each way.
#pragma once

#include "frame.hlsli"

#ifndef SHADOW_RADIUS
#define SHADOW_RADIUS 1
#endif

[[vk::binding(4, FRAME_SET)]] Texture2DArray<float> g_shadowMap;

template <int Radius>
float FilterShadow(Texture2DArray<float> map, float3 coordinate, uint layer)
{
    float3 size;
    map.GetDimensions(size.x, size.y, size.z);

    float sum = 0;
    [unroll]
    for (int y = -Radius; y <= Radius; ++y)
    {
        [unroll]
        for (int x = -Radius; x <= Radius; ++x)
        {
            float2 uv = coordinate.xy + float2(x, y) / size.xy;
            sum += map.SampleCmpLevelZero(g_shadowSampler, float3(uv, layer), coordinate.z);
        }
    }
    return sum / Square(2 * Radius + 1);
}

float SunVisibility(float3 position, float3 normal)
{
    float depth = dot(position - g_camera.position, g_camera.forward);
    uint cascade = dot(float4(depth > g_sun.cascadeEnds), 1);
    if (cascade >= CASCADE_COUNT)
    {
        return 1;
    }
    float4 biased = float4(position + normal * g_sun.normalBias * (cascade + 1), 1);
    float3 coordinate = mul(g_sun.cascadeMatrices[cascade], biased).xyz;
    coordinate.xy = coordinate.xy * 0.5 + 0.5;
    return FilterShadow<SHADOW_RADIUS>(g_shadowMap, coordinate, cascade);
}
