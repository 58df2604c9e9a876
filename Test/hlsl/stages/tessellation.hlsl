// The patch constant function reads every control point, before and after the hull shader.
// args: -T lib_6_5 --target-env vulkan1.1
#include "screen.hlsli"

struct Corner {
    float2 uv : TEXCOORD;
    float weight : WEIGHT;
};

struct Constants {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float2 sums : SUMS;
};

struct Varyings {
    float4 position : SV_Position;
    float4 colour : COLOUR;
};

[shader("vertex")]
Corner vertex(uint id : SV_VertexID) {
    Corner corner = {cornerUv(id), id + 1};
    return corner;
}

Constants constants(InputPatch<Corner, 3> before, const OutputPatch<Corner, 3> after) {
    Constants result = {2, 3, 4, 5, 0, 0};
    for (uint i = 0; i < 3; i++) {
        result.sums += float2(before[i].weight, after[i].weight);
    }
    return result;
}

[shader("hull")]
[domain("tri")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("constants")]
Corner hull(InputPatch<Corner, 3> patch, uint id : SV_OutputControlPointID) {
    Corner corner = patch[id];
    corner.weight *= 10;
    return corner;
}

[shader("domain")]
[domain("tri")]
Varyings domain(const OutputPatch<Corner, 3> patch, float3 at : SV_DomainLocation, Constants common) {
    float2 uv = patch[0].uv * at.x + patch[1].uv * at.y + patch[2].uv * at.z;
    Varyings output = {positionOf(uv), uv.x, common.edges[2] * 10 + common.inside, common.sums};
    return output;
}

[shader("pixel")]
float4 pixel(Varyings input) : SV_Target { return input.colour; }
