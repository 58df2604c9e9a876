// Every stage of a ray tracing pipeline, in one library.
// args: -T lib_6_3 -fspv-target-env=vulkan1.2
[[vk::binding(0)]] RWStructuredBuffer<float4> Results;
[[vk::binding(1)]] RaytracingAccelerationStructure Scene;

struct Payload { float distance; float detail; uint candidates; };
struct BoxHit { float depth; };
struct Scaled { float value; };

[shader("raygeneration")]
void generate()
{
    uint x = DispatchRaysIndex().x;
    RayDesc ray = {float3(x, 0, 0), 0, float3(0, 0, 1), 100};
    Payload payload = (Payload)0;
    TraceRay(Scene, RAY_FLAG_NONE, 0xff, 0, 0, 0, ray, payload);

    Scaled scaled = {x};
    CallShader(0, scaled);
    Results[x] = float4(payload.distance, payload.detail, payload.candidates, scaled.value);
}

[shader("miss")]
void missed(inout Payload payload)
{
    payload.distance = -RayTCurrent();
    payload.detail = WorldRayOrigin().x;
}

// What is written before a hit is ignored still reaches the caller.
[shader("anyhit")]
void anyTriangle(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    payload.candidates = 1;
    if (PrimitiveIndex() == 1) {
        IgnoreHit();
    }
    payload.candidates = 2;
}

[shader("closesthit")]
void closestTriangle(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    payload.distance = RayTCurrent();
    payload.detail = hit.barycentrics.x + InstanceID() + 10 * ObjectToWorld3x4()[2][3];
}

[shader("intersection")]
void intersectBox()
{
    BoxHit hit = {1.5};
    ReportHit(4.5, 3, hit);
}

[shader("closesthit")]
void closestBox(inout Payload payload, BoxHit hit)
{
    payload.distance = RayTCurrent();
    payload.detail = hit.depth + 10 * HitKind() + 100 * InstanceIndex();
}

[shader("callable")]
void scale(inout Scaled scaled)
{
    scaled.value *= DispatchRaysDimensions().x;
}
