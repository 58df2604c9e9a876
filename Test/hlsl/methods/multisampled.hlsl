// args: -T ps_6_7 --target-env vulkan1.1
Texture2DMS<float4, 4> Scene;
Texture2DMSArray<uint2> Masks;
RWTexture2DMS<float4> Resolved;
[[vk::input_attachment_index(0)]] SubpassInputMS<float> Depth;

float4 main(float4 position : SV_Position, uint index : SV_SampleIndex) : SV_Target {
    uint width, height, count;
    Scene.GetDimensions(width, height, count);
    Resolved.sample[index][position.xy] = Scene.Load(position.xy, count - 1, int2(1, 0));
    return float4(Scene.GetSamplePosition(index), Masks.sample[1][position.xyz].y,
                  Depth.SubpassLoad(index));
}
