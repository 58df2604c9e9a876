// A ray query that is passed to a function, and judges each candidate itself.
// args: -T cs_6_5 -fspv-target-env=vulkan1.2
[[vk::binding(0)]] RWStructuredBuffer<float4> Results;
[[vk::binding(1)]] RaytracingAccelerationStructure Scene;

typedef RayQuery<RAY_FLAG_NONE> Query;

void judge(inout Query query)
{
    if (query.CandidateType() == CANDIDATE_PROCEDURAL_PRIMITIVE) {
        query.CommitProceduralPrimitiveHit(5);
    } else if (query.CandidatePrimitiveIndex() == 0) {
        query.CommitNonOpaqueTriangleHit();
    }
}

[numthreads(4, 1, 1)]
void main(uint x : SV_DispatchThreadID)
{
    RayDesc ray = {float3(x, 0, 0), 0.5, float3(0, 0, 1), 100};
    Query query;
    query.TraceRayInline(Scene, RAY_FLAG_NONE, 0xff, ray);
    while (query.Proceed()) {
        judge(query);
    }

    float4 result = float4(query.CommittedStatus(), 0, 0, query.RayTMin());
    if (query.CommittedStatus() != COMMITTED_NOTHING) {
        result.yz = float2(query.CommittedRayT(), query.CommittedInstanceID());
    }
    if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT) {
        result.w = query.CommittedTriangleBarycentrics().x + 10 * query.CommittedObjectToWorld3x4()[2][3] +
                   100 * query.CommittedWorldToObject4x3()[3][2];
    }
    Results[x] = result;
}
