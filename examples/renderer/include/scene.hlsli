// The scene as the GPU holds it: set 1.
#pragma once

#include "frame.hlsli"

struct Sphere
{
    float3 center;
    float radius;
};

struct Instance
{
    row_major float3x4 toWorld; // Scales all axes alike.
    uint mesh;
    uint material;
    uint firstJoint : 31;
    uint isHidden : 1;

    float3 PointToWorld(float3 position)
    {
        return mul(toWorld, float4(position, 1));
    }

    float3 DirectionToWorld(float3 direction)
    {
        return normalize(mul((float3x3)toWorld, direction));
    }

    Sphere SphereToWorld(Sphere local)
    {
        Sphere world = {PointToWorld(local.center), local.radius * length(toWorld._m00_m10_m20)};
        return world;
    }
};

static const uint MAX_LODS = 4;

struct Lod
{
    uint firstIndex;
    uint indexCount;
    float startDistance;
};

struct Mesh
{
    Sphere bounds;
    int firstVertex;
    uint lodCount;
    Lod lods[MAX_LODS];
};

enum class LightKind : uint
{
    Point,
    Spot,
};

struct Light
{
    float3 position;
    float range;
    float3 intensity;
    LightKind kind;
    float3 direction;
    uint packedCone; // The cosines of the inner and the outer angle, as halves.
};

[[vk::binding(0, SCENE_SET)]] StructuredBuffer<Instance> g_instances;
[[vk::binding(1, SCENE_SET)]] StructuredBuffer<Mesh> g_meshes;
[[vk::binding(2, SCENE_SET)]] StructuredBuffer<Light> g_lights;
