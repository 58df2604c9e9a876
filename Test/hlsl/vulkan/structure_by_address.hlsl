// An acceleration structure that is made from its address is a value like any other resource.
// args: -T cs_6_5 --target-env vulkan1.2
// require: OpConvertUToAccelerationStructureKHR
// count: 4 OpRayQueryInitializeKHR
[[vk::ext_instruction(4447)]] RaytracingAccelerationStructure at(uint64_t address);
[[vk::ext_instruction(4447)]] RaytracingAccelerationStructure at(uint2 address);

RaytracingAccelerationStructure bound[2];
RWStructuredBuffer<uint> Out;
uint64_t whole;
uint2 halves;

uint trace(RaytracingAccelerationStructure world) {
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(world, 0, 255, (RayDesc)1);
    return query.Proceed();
}

[numthreads(2, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(at(whole), 0, 255, (RayDesc)1);

    RaytracingAccelerationStructure chosen = bound[thread];
    if (thread) chosen = at(halves);
    Out[thread] = query.Proceed() + trace(at(whole + 256)) + trace(at(halves)) + trace(chosen);
}
