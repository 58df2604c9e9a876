// One fault gives one message.
// args: --frontend glslang -T ps_6_0
// reject:
float4 main() : SV_Target
{
    float4 colour = 2 * tint;
    return colour;
}
