// Scalar literals are not splatted to reach a user's overload of an intrinsic.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 1 17 7
[[vk::binding(0)]] RWStructuredBuffer<int> Out;

float3 min(float3 a, float3 b) { return 17; }
float rcp(float x) { return 7; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = min(1, 2);
    Out[1] = min((float3)1, (float3)2).x;
    Out[2] = rcp(2.0);
}
