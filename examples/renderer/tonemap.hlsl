// Brings the lit image to the screen, with one triangle that covers it.
#include "include/frame.hlsli"

[[vk::binding(0, PASS_SET)]] Texture2D<float3> g_radiance;

// False where the swap chain's format encodes by itself.
[[vk::constant_id(0)]] const bool ENCODES_SRGB = true;

float4 VSMain(uint index : SV_VertexID, out float2 uv : TEXCOORD0) : SV_Position
{
    uv = uint2(index << 1, index) & 2;
    return float4(uv * 2 - 1, 0, 1);
}

float3 ToSrgb(float3 color)
{
    return select(color < 0.0031308, color * 12.92, 1.055 * pow(color, 1 / 2.4) - 0.055);
}

float4 PSMain(float2 uv : TEXCOORD0) : SV_Target
{
    float3 color = g_radiance.SampleLevel(g_clampSampler, uv, 0) * g_camera.exposure;
    color /= 1 + max(color.r, max(color.g, color.b));
    return float4(ENCODES_SRGB ? ToSrgb(color) : color, 1);
}
