// A geometry shader turns a triangle without area into one strip for each of its instances.
// args: -T lib_6_5 --target-env vulkan1.1
#include "screen.hlsli"

struct Corner {
    float value : VALUE;
};

struct Varyings {
    float4 position : SV_Position;
    float3 values : VALUES;
    uint id : SV_PrimitiveID;
};

[shader("vertex")]
Corner vertex(uint id : SV_VertexID) {
    Corner corner = {id + 1};
    return corner;
}

void addColumn(inout TriangleStream<Varyings> stream, uint column, float3 values) {
    for (uint i = 0; i < 4; i++) {
        Varyings output = {positionOf(float2((column + (i & 1)) * 0.5, i >> 1)), values, column + 7};
        stream.Append(output);
    }
    stream.RestartStrip();
}

[shader("geometry")]
[maxvertexcount(4)]
[instance(2)]
void geometry(triangle Corner corners[3], uint instance : SV_GSInstanceID,
              inout TriangleStream<Varyings> stream) {
    addColumn(stream, instance, float3(corners[0].value, corners[instance + 1].value, instance));
}

[shader("pixel")]
float4 pixel(Varyings input) : SV_Target { return float4(input.values, input.id); }
