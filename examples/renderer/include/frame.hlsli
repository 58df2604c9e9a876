// What stays the same for a whole frame: set 0.
#pragma once

#define FRAME_SET 0
#define SCENE_SET 1
#define TEXTURE_SET 2
#define PASS_SET 3

#ifndef CASCADE_COUNT
#define CASCADE_COUNT 4
#endif

static const float PI = 3.14159265f;

struct Camera
{
    float4x4 viewProjection;
    float4 frustumPlanes[6]; // Their normals point inwards.
    float3 position;
    float exposure;
    float3 forward;
};

struct Sun
{
    float4x4 cascadeMatrices[CASCADE_COUNT];
    float4 cascadeEnds; // Along the camera's forward axis.
    float3 direction;   // Towards the sun.
    float normalBias;
    float3 illuminance;
};

[[vk::binding(0, FRAME_SET)]]
cbuffer Frame
{
    Camera g_camera;
    Sun g_sun;
    float3 g_ambient;
    uint g_lightCount;
};

[[vk::binding(1, FRAME_SET)]] SamplerState g_wrapSampler;
[[vk::binding(2, FRAME_SET)]] SamplerState g_clampSampler;
[[vk::binding(3, FRAME_SET)]] SamplerComparisonState g_shadowSampler;

template <typename T>
T Square(T x)
{
    return x * x;
}
