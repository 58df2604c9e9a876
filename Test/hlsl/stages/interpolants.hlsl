// Inputs that are evaluated elsewhere in the pixel, by a function that gets several of them.
// args: -T lib_6_5 --target-env vulkan1.1
#include "screen.hlsli"

struct Varyings {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    float2 scaled : TEXCOORD1;
    nointerpolation float constant : TEXCOORD2;
};

[shader("vertex")]
Varyings vertex(uint id : SV_VertexID) {
    Varyings output = {positionOf(cornerUv(id)), cornerUv(id), cornerUv(id) * 10, 5};
    return output;
}

float quarterRight(float2 value) { return EvaluateAttributeSnapped(value.x, int2(4, 0)); }

[shader("pixel")]
float4 pixel(Varyings input) : SV_Target {
    return float4(quarterRight(input.uv), quarterRight(input.scaled),
                  EvaluateAttributeCentroid(input.uv.yx).x,
                  EvaluateAttributeAtSample(input.constant, 0));
}
