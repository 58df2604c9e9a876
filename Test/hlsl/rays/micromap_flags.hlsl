// A query may allow opacity micromaps. Only the ray flag that forces their state needs a capability.
// golden: none
// args: -T cs_6_5 --target-env vulkan1.2
// args(allowed): -DRAY_FLAGS=RAY_FLAG_FORCE_OPAQUE
// forbid(allowed): Micromap
// args(forced): -DRAY_FLAGS=RAY_FLAG_FORCE_OMM_2_STATE
// require(forced): OpCapability RayTracingOpacityMicromap
// require(forced): OpRayQueryInitializeKHR .* %uint_1024 %uint_255
RWStructuredBuffer<uint> Out;
RaytracingAccelerationStructure Scene;

_Static_assert(std::is_same<RayQuery<1>, RayQuery<1, RAYQUERY_FLAG_NONE> >::value, "the default");

[numthreads(1, 1, 1)]
void main()
{
    RayQuery<RAY_FLAGS, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> query;
    query.TraceRayInline(Scene, 0, 255, (RayDesc)1);
    Out[0] = query.Proceed();
}
