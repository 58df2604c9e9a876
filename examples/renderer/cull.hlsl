// Writes a draw for each visible instance, for vkCmdDrawIndexedIndirectCount.
#include "include/scene.hlsli"

struct DrawCommand
{
    uint indexCount;
    uint instanceCount;
    uint firstIndex;
    int vertexOffset;
    uint firstInstance;
};

struct CullPass
{
    vk::BufferPointer<uint> drawCount;
    uint64_t draws;
    uint instanceCount;
    float lodScale;
};

[[vk::push_constant]] CullPass g_pass;

bool IsInFrustum(Sphere sphere)
{
    bool isInside = true;
    [unroll]
    for (uint i = 0; i < 6; ++i)
    {
        isInside &= dot(g_camera.frustumPlanes[i], float4(sphere.center, 1)) > -sphere.radius;
    }
    return isInside;
}

#if OCCLUSION
// Each texel has the farthest depth of those that it covers.
[[vk::binding(0, PASS_SET)]] Texture2D<float> g_depthPyramid;

bool IsOccluded(Sphere sphere)
{
    float3 low = 1;
    float3 high = -1;
    for (uint corner = 0; corner < 8; ++corner)
    {
        float3 offset = select((corner & uint3(1, 2, 4)) != 0, sphere.radius, -sphere.radius);
        float4 projected = mul(g_camera.viewProjection, float4(sphere.center + offset, 1));
        if (projected.w <= 0)
        {
            return false;
        }
        low = min(low, projected.xyz / projected.w);
        high = max(high, projected.xyz / projected.w);
    }

    uint2 size;
    uint levels;
    g_depthPyramid.GetDimensions(0, size.x, size.y, levels);
    uint4 box = min(uint4(saturate(float4(low.xy, high.xy) * 0.5 + 0.5) * size.xyxy), size.xyxy - 1);
    uint level = min(firstbithigh(max(box.z - box.x, box.w - box.y) | 1) + 1, levels - 1);
    box >>= level;
    float4 depths = {g_depthPyramid.mips[level][box.xy], g_depthPyramid.mips[level][box.zy],
                     g_depthPyramid.mips[level][box.xw], g_depthPyramid.mips[level][box.zw]};
    return all(depths < low.z);
}
#endif

uint ReserveDraw()
{
    uint first = 0;
#if WAVE_OPS
    uint count = WaveActiveCountBits(true);
    if (WaveIsFirstLane())
    {
        InterlockedAdd(g_pass.drawCount.Get(), count, first);
    }
    return WaveReadLaneFirst(first) + WavePrefixCountBits(true);
#else
    InterlockedAdd(g_pass.drawCount.Get(), 1, first);
    return first;
#endif
}

[numthreads(64, 1, 1)]
void CSMain(uint index : SV_DispatchThreadID)
{
    if (index >= g_pass.instanceCount)
    {
        return;
    }
    Instance instance = g_instances[index];
    Mesh mesh = g_meshes[instance.mesh];
    Sphere bounds = instance.SphereToWorld(mesh.bounds);

    bool isVisible = !instance.isHidden && IsInFrustum(bounds);
#if OCCLUSION
    isVisible = isVisible && !IsOccluded(bounds);
#endif
    if (!isVisible)
    {
        return;
    }

    float range = distance(bounds.center, g_camera.position) * g_pass.lodScale;
    uint lod = mesh.lodCount - 1;
    while (lod > 0 && range < mesh.lods[lod].startDistance)
    {
        --lod;
    }
    DrawCommand draw = {mesh.lods[lod].indexCount, 1, mesh.lods[lod].firstIndex, mesh.firstVertex, index};
    vk::RawBufferStore(g_pass.draws + ReserveDraw() * sizeof(DrawCommand), draw);
}
