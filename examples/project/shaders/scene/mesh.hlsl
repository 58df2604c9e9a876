#include "../include/lighting.hlsli"

#ifndef LIGHTS
#define LIGHTS 1
#endif

cbuffer Scene : register(b0)
{
    float4x4 to_clip;
    float4 to_lights[4];
};
Texture2D<float3> albedo : register(t1);
SamplerState bilinear : register(s2);

struct Vertex
{
    float4 position : SV_Position;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
};

Vertex transform(Vertex vertex)
{
    vertex.position = mul(to_clip, vertex.position);
    return vertex;
}

float3 shade(Vertex vertex) : SV_Target
{
    float3 light = 0;
    for (int i = 0; i < LIGHTS; i++) {
        light += diffuse(vertex.normal, to_lights[i].xyz);
    }
#if TEXTURED
    light *= albedo.Sample(bilinear, vertex.uv);
#endif
    return light;
}
