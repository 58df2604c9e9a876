// An offset must meet the rules of the layout that the flags choose. Vulkan 1.1 relaxes those of
// vectors for every device. Only an offset that the source gives counts, and only in live code.
// args: -T ps_6_0
// args(default):
// args(gl): -fvk-use-gl-layout
// args(gl-1.1): -fvk-use-gl-layout --target-env vulkan1.1
// args(straddle): -D STRADDLE
// args(straddle-scalar): -D STRADDLE -fvk-use-scalar-layout
// args(array): -D ARRAY
// args(nested): -D NESTED
// args(pointer): -D POINTER
// args(placed): -D PLACED
// args(dead): -D DEAD
// reject(gl): :22:\d+: error: 'colour' is at offset 4 of its buffer, but must be aligned to 16
// reject(straddle, pointer): :26:\d+: error: 'tint' is at offset 8 .* straddles
// reject(array): error: 'weights' is at offset 4 .* aligned to 16
// reject(placed): error: 'size' is at offset 12 .* straddles
// require(nested, dead): OpMemberDecorate \S+ 1 Offset 8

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

// `size` is packed for a struct that starts on 16 bytes. Only `placed` says where it starts.
struct Sprite {
    float depth;
    float2 size;
};
struct Layer {
    float2 origin;
    Sprite sprite;
};
StructuredBuffer<Layer> layers;
struct Placed {
    [[vk::offset(8)]] Sprite sprite;
};
StructuredBuffer<Placed> placed;

float4 tinted(bool is_on) {
    if (is_on) return constants.tint;
    return 1;
}

float4 main() : SV_Target {
#if defined(STRADDLE)
    return constants.tint;
#elif defined(POINTER)
    return vk::BufferPointer<Constants>(64).Get().tint;
#elif defined(ARRAY)
    return blend.weights[1];
#elif defined(NESTED)
    return layers[0].sprite.depth + range;
#elif defined(PLACED)
    return placed[0].sprite.depth;
#elif defined(DEAD)
    return tinted(false);
#else
    return float4(colour, range);
#endif
}
