// Semantics that are missing, misspelt, misplaced, repeated or of the wrong type.
// args: -T ps_6_0 --target-env vulkan1.1
// reject:
struct Input {
    float4 position : SV_Postion;
    uint vertex : SV_VertexID;
    float2 uv : TEXCOORD1;
    float2 again : TEXCOORD1;
    int distance : SV_ClipDistance;
    centroid int material : MATERIAL;
    nointerpolation linear float shade : SHADE;
    float bare;
};

float4 main(Input input) : COLOR { return input.position; }
