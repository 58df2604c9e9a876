// args: -T ms_6_5 --target-env vulkan1.2
// reject: 11:25: error: this count is past the 3 vertices
// reject: 11:28: error: this count is past the 1 primitives
struct Vertex { float4 position : SV_Position; };

[outputtopology("triangle")]
[numthreads(1, 1, 1)]
void main(out vertices Vertex corners[3], out indices uint3 triangles[1])
{
    SetMeshOutputCounts(3, 1);
    SetMeshOutputCounts(4, 2);
}
