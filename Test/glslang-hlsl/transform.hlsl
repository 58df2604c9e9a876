// A vertex shader. Its stage variables get locations in their order.
// args: --frontend glslang -T vs_6_0 -E transform
cbuffer Camera : register(b1, space2) { float4x4 viewProjection; };
struct Varyings {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
};

Varyings transform(float3 position : POSITION, float2 uv : TEXCOORD0)
{
    Varyings result = { mul(viewProjection, float4(position, 1)), uv };
    return result;
}
