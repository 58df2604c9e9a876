// What the flags preserve also outlives the optimizer.
// args: -T ps_6_0 --target-env vulkan1.2 -O3 -fspv-preserve-bindings -fspv-preserve-interface
// require: OpDecorate %unread Binding 3
// require: Location 1
Texture2D unread : register(t3);

float4 main(float4 colour : COLOR0, float4 ignored : COLOR1) : SV_Target {
    return colour;
}
