// Each query in a struct has a state of its own. A subobject is ignored.
// args: -T cs_6_5 --target-env vulkan1.2 -Wno-vk-ignored-features
// count: 2 OpVariable .*Private$
[[vk::binding(0)]] RWStructuredBuffer<float> Results;
[[vk::binding(1)]] RaytracingAccelerationStructure Scene;

RaytracingShaderConfig Sizes = {16, 8};

struct Probe {
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    RaytracingAccelerationStructure scene;
    float scale;

    void start(float x) {
        RayDesc ray = {float3(x, 0, 0), 0.5, float3(0, 0, 1), 100};
        query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, ray);
    }

    float finish() {
        query.Proceed();
        return query.CommittedRayT() * scale;
    }
};

[numthreads(1, 1, 1)]
void main() {
    Probe probes[2];
    for (int i = 0; i < 2; i++) {
        probes[i].scene = Scene;
        probes[i].scale = 2;
        probes[i].start(i);
    }
    Results[0] = probes[0].finish();
    Results[1] = probes[1].finish();
}
