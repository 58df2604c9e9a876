// Each element of an array of structs is a variable, so an index that is not constant is a switch.
// args: -T ps_6_0 --target-env vulkan1.1
// require: OpSwitch
// count: 7 OpImageSampleExplicitLod
struct Material { Texture2D albedo; };
Material Materials[3];
Texture2D Fallback;
SamplerState Linear;

float4 main(float2 uv : UV, nointerpolation uint which : WHICH) : SV_Target {
    Texture2D chosen = Fallback;
    if (which < 3) chosen = Materials[which].albedo;
    return chosen.SampleLevel(Linear, uv, 0) + Materials[which / 2].albedo.SampleLevel(Linear, uv, 0);
}
