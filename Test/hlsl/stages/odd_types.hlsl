// Each odd type takes the locations that DXC gives it, and an unused input stays if it is preserved.
// args: -T vs_6_2 --target-env vulkan1.1 -enable-16bit-types -fspv-preserve-interface -fvk-support-nonzero-base-vertex
enum Kind { Solid, Glass };

struct Output {
    float4 position : SV_Position;
    Kind kind : KIND;
    float3x1 column : COLUMN;
    bool2x2 mask : MASK;
    double3 wide : WIDE;
    half2 narrow : NARROW;
    float2 culled[2] : SV_CullDistance;
};

Output main(uint16_t id : SV_VertexID, float4x4 unused : MODEL, float4 position : SV_Position) {
    Output output = (Output)id;
    output.position = position;
    return output;
}
