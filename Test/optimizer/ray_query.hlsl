// What a ray query answers is asked again after Proceed.
// args: -T cs_6_5 --target-env vulkan1.2 -O
// count: 2 OpRayQueryGetIntersectionTKHR
// golden: none
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> Out;
[numthreads(1, 1, 1)]
void main() {
    RayQuery<0> query;
    RayDesc ray = {0, 0, 0, 0, 0, 0, 1, 100};
    query.TraceRayInline(scene, 0, 255, ray);
    float before = query.CommittedRayT();
    query.Proceed();
    Out[0] = before - query.CommittedRayT();
}
