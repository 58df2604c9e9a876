// Locations that overlap, and one that is missing.
// args: -T vs_6_0 --target-env vulkan1.1
// reject:
void main([[vk::location(0)]] float4x4 model : MODEL, [[vk::location(3)]] float3 place : POSITION,
          [[vk::location(0)]] out float2 uv : TEXCOORD, out float3 normal : NORMAL) {
    uv = place.xy;
    normal = model[0].xyz;
}
