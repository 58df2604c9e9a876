// A struct of integers and floats is a variable for each field, so that a pixel shader can
// interpolate some. A run-time index into an array of them writes one of those variables.
// args: -T ms_6_5 --target-env vulkan1.2
// count: 3 OpSelectionMerge
struct Light { float3 direction; int number; };
struct Vertex { float4 position : SV_Position; Light lights[3] : LIGHT; };

[outputtopology("line")]
[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex, out vertices Vertex points[2], out indices uint2 lines[1]) {
    SetMeshOutputCounts(2, 1);
    points[id].position = id;
    points[id].lights[id + 1].direction.y = 1;
    lines[0] = uint2(0, 1);
}
