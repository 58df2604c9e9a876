// A full-screen pass that adds bloom, and maps the scene's light to the display's range.
cbuffer Grading : register(b0)
{
    float3 tint;
    float exposure;
    float bloomStrength;
    float vignette;
};

Texture2D<float4> scene : register(t1);
Texture2D<float4> bloom : register(t2);
SamplerState linearClamp : register(s3);

float3 filmic(float3 color)
{
    float3 numerator = color * (2.51 * color + 0.03);
    float3 denominator = color * (2.43 * color + 0.59) + 0.14;
    return saturate(numerator / denominator);
}

float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target
{
    float3 color = scene.Sample(linearClamp, uv).rgb;
    color += bloomStrength * bloom.Sample(linearClamp, uv).rgb;
    color = filmic(color * exposure * tint);

    float2 fromCentre = uv - 0.5;
    color *= 1 - vignette * dot(fromCentre, fromCentre);
    return float4(pow(color, 1 / 2.2), 1);
}
