// Each thread writes a part of the payload, and then a vertex. One mesh covers each column.
// args: -T lib_6_5 --target-env vulkan1.3 -fvk-invert-y
#include "screen.hlsli"

struct Payload {
    float values[2];
};

struct Vertex {
    float4 position : SV_Position;
    float2 uv : TEXCOORD;
    float value : VALUE;
};

struct Primitive {
    uint id : SV_PrimitiveID;
    bool isCulled : SV_CullPrimitive;
};

groupshared Payload gathered;

[shader("amplification")]
[numthreads(2, 1, 1)]
void amplification(uint thread : SV_GroupIndex) {
    gathered.values[thread] = 10 + thread;
    DispatchMesh(2, 1, 1, gathered);
}

void writeVertex(out vertices Vertex corners[4], uint corner, uint column, float value) {
    float2 uv = float2((column + (corner & 1)) * 0.5, corner >> 1);
    corners[corner].position.xy = positionOf(uv).xy;
    corners[corner].position.zw = float2(0, 1);
    corners[corner].uv = uv;
    corners[corner].value = value;
}

[shader("mesh")]
[numthreads(4, 1, 1)]
[outputtopology("triangle")]
void mesh(uint thread : SV_GroupThreadID, uint column : SV_GroupID, in payload Payload given,
          out vertices Vertex corners[4], out indices uint3 triangles[2],
          out primitives Primitive faces[2]) {
    SetMeshOutputCounts(4, 2);
    writeVertex(corners, thread, column, given.values[column]);
    if (thread < 2) {
        triangles[thread] = uint3(0, 1, 2) + thread;
        faces[thread].id = 20 + column;
        faces[thread].isCulled = false;
    }
}

[shader("pixel")]
float4 pixel(Vertex input, uint id : SV_PrimitiveID) : SV_Target {
    return float4(input.uv, input.value, id);
}
