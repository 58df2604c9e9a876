// An offset must meet the rules of the layout that the flags choose. Vulkan 1.1 relaxes those of
// vectors for every device.
// args: -T ps_6_0
// args(default):
// args(gl): -fvk-use-gl-layout
// args(gl-1.1): -fvk-use-gl-layout --target-env vulkan1.1
// args(straddle): -D STRADDLE
// args(straddle-scalar): -D STRADDLE -fvk-use-scalar-layout
// args(array): -D ARRAY
// args(nested): -D NESTED
// args(pointer): -D POINTER
// require(default, gl-1.1): OpSourceExtension "SPVB_relaxed_layout"
// reject(gl): :21:\d+: error: 'colour' is at offset 4 of its buffer, but must be aligned to 16
// reject(straddle, pointer): :25:\d+: error: 'tint' is at offset 8 .* straddles
// forbid(straddle-scalar): OpSourceExtension
// reject(array): error: 'weights' is at offset 4 .* aligned to 16
// reject(nested): error: 'size' is at offset 12 .* straddles

cbuffer Light {
    float range : packoffset(c0.x);
    float3 colour : packoffset(c0.y);
};
struct Constants {
    float scale;
    [[vk::offset(8)]] float4 tint;
};
[[vk::push_constant]] Constants constants;

struct Blend {
    [[vk::offset(4)]] float weights[2];
};
ConstantBuffer<Blend> blend;

// No offset is given, but `size` is packed for a struct that starts on 16 bytes.
struct Sprite {
    float depth;
    float2 size;
};
struct Layer {
    float2 origin;
    Sprite sprite;
};
StructuredBuffer<Layer> layers;

float4 main() : SV_Target {
#if defined(STRADDLE)
    return constants.tint;
#elif defined(POINTER)
    return vk::BufferPointer<Constants>(64).Get().tint;
#elif defined(ARRAY)
    return blend.weights[1];
#elif defined(NESTED)
    return layers[0].sprite.depth;
#else
    return float4(colour, range);
#endif
}
