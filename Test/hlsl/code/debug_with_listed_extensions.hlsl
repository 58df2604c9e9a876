// A list of extensions that leaves out those of debug info does not stop a shader from compiling.
// args: -T ps_6_0 --target-env vulkan1.1 -fspv-debug=vulkan -fspv-extension=SPV_KHR_multiview
// require: DebugLocalVariable
// forbid: relaxed_extended_instruction
struct Light {
    float3 colour;
    float4 shade() { return float4(colour, 1); }
};

float4 main(float3 colour : COLOR) : SV_Target {
    Light light = { colour };
    return light.shade();
}
