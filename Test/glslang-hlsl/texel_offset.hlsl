// An offset in a local becomes a constant, which every device takes.
// args: --frontend glslang -T ps_6_0
Texture2D depths : register(t0);

float4 main(float4 position : SV_Position) : SV_Target
{
    int2 right = int2(1, 0);
    return depths.Load(int3(position.xy, 0), right);
}
