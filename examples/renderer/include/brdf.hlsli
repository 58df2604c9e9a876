// A Lambert lobe under a GGX one.
#pragma once

#include "frame.hlsli"

namespace brdf
{

struct Surface
{
    float3 normal;
    float3 toEye;
    float3 diffuse;
    float3 specular;
    float alpha;

    static Surface Make(float3 normal, float3 toEye, float3 color, float roughness, float metalness)
    {
        Surface surface;
        surface.normal = normal;
        surface.toEye = toEye;
        surface.diffuse = color * (1 - metalness);
        surface.specular = lerp(0.04, color, metalness);
        surface.alpha = max(Square(roughness), 2e-3);
        return surface;
    }
};

float Distribution(float cosHalf, float alpha)
{
    return Square(alpha / lerp(1, Square(alpha), Square(cosHalf))) / PI;
}

float Visibility(float cosLight, float cosEye, float alpha)
{
    float2 cosines = float2(cosLight, cosEye);
    return 0.5 / max(dot(cosines.yx, sqrt(lerp(Square(cosines), 1, Square(alpha)))), 1e-5);
}

float3 Fresnel(float3 headOn, float cosine)
{
    return lerp(headOn, 1, pow(1 - cosine, 5));
}

// With the cosine of the light's angle.
float3 Evaluate(Surface surface, float3 toLight)
{
    float3 halfway = normalize(toLight + surface.toEye);
    float3 cosines = saturate(mul(float3x3(toLight, surface.toEye, halfway), surface.normal));
    float lobe = Distribution(cosines.z, surface.alpha) * Visibility(cosines.x, cosines.y, surface.alpha);
    float3 fresnel = Fresnel(surface.specular, saturate(dot(halfway, toLight)));
    return lerp(surface.diffuse / PI, lobe, fresnel) * cosines.x;
}

} // namespace brdf
