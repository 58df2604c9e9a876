// A texture in a local struct is legal only after SPIRV-Tools has traced it to its binding.
// args: --frontend glslang -T ps_6_0
Texture2D albedo : register(t0);
SamplerState smooth : register(s1);
struct Material {
    Texture2D map;
    float gain;
};

float4 shade(Material material, float2 uv)
{
    return material.gain * material.map.Sample(smooth, uv);
}

float4 main(float2 uv : TEXCOORD0) : SV_Target
{
    Material material;
    material.map = albedo;
    material.gain = 2;
    return shade(material, uv);
}
