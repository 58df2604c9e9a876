// The name gives stage and language. Resources without a register get bindings.
// args: --frontend glslang
Texture2D albedo;
SamplerState smooth;

float4 main(float2 uv : TEXCOORD0) : SV_Target
{
    return albedo.Sample(smooth, uv);
}
