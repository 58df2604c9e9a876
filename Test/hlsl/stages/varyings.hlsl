// Bases, nested structs, arrays, matrices and bools between a vertex and a pixel shader.
// args: -T lib_6_5 --target-env vulkan1.1
#include "screen.hlsli"

struct Base {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
};

struct Pair {
    float first;
    int second;
};

struct Varyings : Base {
    nointerpolation bool2 flags : FLAGS;
    float2x3 basis : BASIS;
    int2x2 cells : CELLS;
    float weights[2] : WEIGHTS;
    Pair pairs[2] : PAIRS;
};

[shader("vertex")]
Varyings vertex(int id : SV_VertexID, inout float shade : SHADE) {
    Varyings output;
    output.uv = cornerUv(id);
    output.position = positionOf(output.uv);
    output.flags = bool2(false, true);
    output.basis = float2x3(1, 2, 3, 4, 5, 6);
    output.cells = int2x2(10, 20, 30, 40);
    output.weights[0] = 100;
    output.weights[1] = 200;
    Pair pairs[2] = {1000, 2000, 3000, 4000};
    output.pairs = pairs;
    shade *= 2;
    return output;
}

[shader("pixel")]
float4 pixel(Varyings input, float shade : SHADE) : SV_Target {
    uint column = input.position.x;
    float picked = input.basis[column].z + input.cells[column].x + input.weights[column] +
                   input.pairs[column].first + input.pairs[column].second;
    return float4(input.uv, picked, input.flags[column] ? shade : -shade);
}
