// From a mesh's vertex to the world. -D SKINNED=1 blends four joints first.
#pragma once

#include "scene.hlsli"

struct MeshVertex
{
    [[vk::location(0)]] float3 position : POSITION;
    [[vk::location(1)]] float3 normal : NORMAL;
    [[vk::location(2)]] float4 tangent : TANGENT;
    [[vk::location(3)]] float2 uv : TEXCOORD0;
#if SKINNED
    [[vk::location(4)]] uint4 joints : BLENDINDICES;
    [[vk::location(5)]] float4 weights : BLENDWEIGHT;
#endif
};

#if SKINNED
struct Joint
{
    row_major float3x4 pose;
};

[[vk::binding(3, SCENE_SET)]] StructuredBuffer<Joint> g_joints;

void Skin(inout MeshVertex vertex, uint firstJoint)
{
    float3x4 blend = 0;
    [unroll]
    for (int i = 0; i < 4; ++i)
    {
        blend += vertex.weights[i] * g_joints[firstJoint + vertex.joints[i]].pose;
    }
    vertex.position = mul(blend, float4(vertex.position, 1));
    vertex.normal = mul((float3x3)blend, vertex.normal);
    vertex.tangent.xyz = mul((float3x3)blend, vertex.tangent.xyz);
}
#endif

MeshVertex ToWorld(MeshVertex vertex, Instance instance)
{
#if SKINNED
    Skin(vertex, instance.firstJoint);
#endif
    vertex.position = instance.PointToWorld(vertex.position);
    vertex.normal = instance.DirectionToWorld(vertex.normal);
    vertex.tangent.xyz = instance.DirectionToWorld(vertex.tangent.xyz);
    return vertex;
}
