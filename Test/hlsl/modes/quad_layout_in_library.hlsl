// Each entry point that reaches a quad intrinsic gets its own layout. NVIDIA's mesh shaders have none.
// golden: none
// args: -T lib_6_7
// args(ext): --target-env vulkan1.2
// count(ext): 4 OpExecutionMode .* DerivativeGroup
// require(ext): OpExecutionMode %mesh DerivativeGroupQuads
// require(ext): OpExecutionMode %task DerivativeGroupLinear
// args(nv): --target-env vulkan1.1
// count(nv): 2 OpExecutionMode .* DerivativeGroup
// require(ext, nv): OpExecutionMode %squares DerivativeGroupQuads
// require(ext, nv): OpExecutionMode %row DerivativeGroupLinear
// args(nv-derivative): --target-env vulkan1.1 -DQuadReadAcrossX=ddx
// reject(nv-derivative): which SPV_NV_mesh_shader does not have
RWStructuredBuffer<float> Values;

struct Payload { uint unused; };
struct Vertex { float4 position : SV_Position; };

void swap() { Values[0] = QuadReadAcrossX(Values[1]); }

[shader("compute")] [numthreads(8, 8, 1)] void squares() { swap(); }
[shader("compute")] [numthreads(8, 1, 1)] void row() { swap(); }
[shader("compute")] [numthreads(8, 8, 1)] void plain() { Values[0] = 1; }
[shader("pixel")] void pixel() { swap(); }

[shader("amplification")] [numthreads(4, 1, 1)]
void task()
{
    Payload payload = {0};
    swap();
    DispatchMesh(1, 1, 1, payload);
}

[shader("mesh")] [numthreads(2, 2, 1)] [outputtopology("triangle")]
void mesh(out vertices Vertex corners[3], out indices uint3 triangles[1])
{
    SetMeshOutputCounts(0, 0);
    swap();
}
