// Forward shading: a normal-mapped surface, a sun with cascaded shadows, clustered lights and fog.
#define CASCADE_COUNT 4
#define LIGHTS_PER_CLUSTER 32

static const float PI = 3.14159265;

struct Light
{
    float3 position;
    float range;
    float3 color;
    float outerCosine;
    float3 direction;
    float innerCosine;
};

struct Surface
{
    float3 position;
    float3 normal;
    float3 view;
    float3 diffuse;
    float3 specular;
    float roughness;
    float occlusion;
};

struct Fragment
{
    float4 screen : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float2 uv : TEXCOORD0;
    float depth : TEXCOORD1;
};

cbuffer Frame : register(b0)
{
    float4x4 worldToShadow[CASCADE_COUNT];
    float4 cascadeEnds;
    float3 cameraPosition;
    float shadowTexel;
    float3 sunDirection;
    float fogDensity;
    float3 sunColor;
    float fogFalloff;
    float3 fogColor;
    float skyMipCount;
    uint3 clusterCounts;
    float clusterDepthScale;
    float2 clusterPixels;
};

cbuffer Material : register(b1)
{
    float4 baseColor;
    float3 emission;
    float alphaCutoff;
    float roughnessScale;
    float metalnessScale;
    float normalScale;
};

Texture2D<float4> colorMap : register(t2);
Texture2D<float4> normalMap : register(t3);
Texture2D<float4> propertyMap : register(t4);
Texture2DArray<float> shadowMap : register(t5);
TextureCube<float4> skyRadiance : register(t6);
TextureCube<float4> skyIrradiance : register(t7);
Texture2D<float2> reflectanceTable : register(t8);
StructuredBuffer<Light> lights : register(t9);
StructuredBuffer<uint> clusterLights : register(t10);
SamplerState repeating : register(s11);
SamplerState clamped : register(s12);
SamplerComparisonState shadowSampler : register(s13);

float squared(float x)
{
    return x * x;
}

float distribution(float normalDotHalf, float roughness)
{
    float alpha = squared(squared(roughness));
    return alpha / (PI * squared(squared(normalDotHalf) * (alpha - 1) + 1));
}

float visibility(float normalDotView, float normalDotLight, float roughness)
{
    float alpha = squared(roughness);
    float fromView = normalDotLight * (normalDotView * (1 - alpha) + alpha);
    float fromLight = normalDotView * (normalDotLight * (1 - alpha) + alpha);
    return 0.5 / max(fromView + fromLight, 1e-5);
}

float3 fresnel(float3 specular, float cosine)
{
    return specular + (1 - specular) * pow(1 - cosine, 5);
}

float3 reflected(Surface surface, float3 toLight)
{
    float3 halfway = normalize(surface.view + toLight);
    float normalDotLight = saturate(dot(surface.normal, toLight));
    float normalDotView = abs(dot(surface.normal, surface.view)) + 1e-5;
    float3 highlight = fresnel(surface.specular, saturate(dot(surface.view, halfway))) *
                       distribution(saturate(dot(surface.normal, halfway)), surface.roughness) *
                       visibility(normalDotView, normalDotLight, surface.roughness);
    return (surface.diffuse / PI + highlight) * normalDotLight;
}

float sunShadow(float3 position, float depth)
{
    uint cascade = 0;
    for (uint i = 0; i < CASCADE_COUNT - 1; i++) {
        if (depth > cascadeEnds[i]) {
            cascade = i + 1;
        }
    }
    float4 projected = mul(worldToShadow[cascade], float4(position, 1));
    float2 uv = projected.xy / projected.w * float2(0.5, -0.5) + 0.5;
    if (any(uv != saturate(uv))) {
        return 1;
    }
    float lit = 0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            float3 where = float3(uv + float2(x, y) * shadowTexel, cascade);
            lit += shadowMap.SampleCmpLevelZero(shadowSampler, where, projected.z / projected.w);
        }
    }
    return lit / 9;
}

float3 localLight(Surface surface, Light light)
{
    float3 offset = light.position - surface.position;
    float distanceSquared = dot(offset, offset);
    float3 toLight = offset * rsqrt(distanceSquared);
    float window = squared(saturate(1 - squared(distanceSquared / squared(light.range))));
    float cone = smoothstep(light.outerCosine, light.innerCosine, dot(-toLight, light.direction));
    return reflected(surface, toLight) * light.color * window * cone / (distanceSquared + 1);
}

float3 clusteredLights(Surface surface, float2 pixel, float depth)
{
    uint3 cell = uint3(pixel / clusterPixels, max(log2(depth) * clusterDepthScale, 0));
    cell = min(cell, clusterCounts - 1);
    uint first = (cell.x + clusterCounts.x * (cell.y + clusterCounts.y * cell.z)) *
                 LIGHTS_PER_CLUSTER;
    float3 sum = 0;
    for (uint i = 0; i < LIGHTS_PER_CLUSTER; i++) {
        uint index = clusterLights[first + i];
        if (index == 0xffffffff) {
            break;
        }
        sum += localLight(surface, lights[index]);
    }
    return sum;
}

float3 skyLight(Surface surface)
{
    float3 mirrored = reflect(-surface.view, surface.normal);
    float cosine = saturate(dot(surface.normal, surface.view));
    float2 scale = reflectanceTable.SampleLevel(clamped, float2(cosine, surface.roughness), 0);
    float3 sharp = skyRadiance.SampleLevel(clamped, mirrored, surface.roughness * skyMipCount).rgb;
    float3 soft = skyIrradiance.Sample(clamped, surface.normal).rgb;
    return (soft * surface.diffuse + sharp * (surface.specular * scale.x + scale.y)) *
           surface.occlusion;
}

float3 mappedNormal(Fragment input)
{
    float3 normal = normalize(input.normal);
    float3 tangent = normalize(input.tangent.xyz - normal * dot(normal, input.tangent.xyz));
    float3x3 frame = float3x3(tangent, cross(normal, tangent) * input.tangent.w, normal);
    float2 slope = (normalMap.Sample(repeating, input.uv).xy * 2 - 1) * normalScale;
    return normalize(mul(float3(slope, sqrt(saturate(1 - dot(slope, slope)))), frame));
}

float4 main(Fragment input) : SV_Target
{
    float4 color = baseColor * colorMap.Sample(repeating, input.uv);
    clip(color.a - alphaCutoff);

    float3 properties = propertyMap.Sample(repeating, input.uv).rgb;
    float metalness = properties.b * metalnessScale;
    Surface surface;
    surface.position = input.position;
    surface.normal = mappedNormal(input);
    surface.view = normalize(cameraPosition - input.position);
    surface.diffuse = color.rgb * (1 - metalness);
    surface.specular = lerp(0.04, color.rgb, metalness);
    surface.roughness = max(properties.g * roughnessScale, 0.04);
    surface.occlusion = properties.r;

    float3 light = emission + skyLight(surface);
    light += reflected(surface, sunDirection) * sunColor * sunShadow(input.position, input.depth);
    light += clusteredLights(surface, input.screen.xy, input.depth);

    float fog = 1 - exp(-fogDensity * exp(-fogFalloff * input.position.y) * input.depth);
    return float4(lerp(light, fogColor, fog), color.a);
}
