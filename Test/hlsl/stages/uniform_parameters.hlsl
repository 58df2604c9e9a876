// A uniform parameter without a semantic is a global: a resource, or a member of $Globals.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 7
// expect: 7 8
[numthreads(2, 1, 1)]
void main(uniform RWStructuredBuffer<int> results : register(u0), uint x : SV_GroupIndex,
          uniform RWStructuredBuffer<int> starts : register(u1)) {
    results[x] = starts[0] + x;
}
