// args: -T ps_6_0 --target-env vulkan1.2
// require: OpDecorate %in_var_COLOR Location 7
// require: OpDecorate %in_var_POINT BuiltIn PointCoord
// count: 2 OpDecorate .* Location
// require: OpDecorateString %out_var_SV_Target UserSemantic "lit colour"
// require: OpMemberDecorate %Light.* 1 Offset 32
// require: OpMemberDecorate %Light.* 1 Volatile
// require: OpDecorate %scale RelaxedPrecision
// require: OpDecorate %stencil BuiltIn FragStencilRefEXT
// require: OpExecutionMode %main EarlyFragmentTests
// require: OpExtension "SPV_EXAMPLE_used"
// forbid: SPV_EXAMPLE_unused
// require: OpDecorate %mask Binding 3
// require: OpImageFetch
// require: InterpolateAtOffset %in_var_COLOR
struct Light {
    float4 color;
    [[vk::ext_decorate(/* Offset */ 35, 32), vk::ext_decorate(/* Volatile */ 21)]] float power;
};

RWStructuredBuffer<Light> lights;
[[vk::ext_extension("SPV_EXAMPLE_used")]] Texture2D<float4> image;
[[vk::ext_extension("SPV_EXAMPLE_unused")]] Texture2D<float4> idle;

template <uint Value>
using Number = vk::Literal<vk::integral_constant<uint, Value> >;
using Image = vk::SpirvOpaqueType</* OpTypeImage */ 25, float, Number<1>, Number<0>, Number<0>, Number<0>,
                                  Number<1>, Number<0> >;
[[vk::binding(3)]] Image mask;

template <typename T>
[[vk::ext_instruction(/* OpImageFetch */ 95)]]
float4 fetch(T from, int2 at, [[vk::ext_literal]] uint operands = /* Lod */ 2, int level = 0);

[[vk::ext_instruction(/* InterpolateAtOffset */ 78, "GLSL.std.450")]]
float4 interpolate([[vk::ext_reference]] float4 input, float2 offset);

[[vk::ext_builtin_output(/* FragStencilRefEXT */ 5014)]] static int stencil;

[[vk::spvexecutionmode(/* EarlyFragmentTests */ 9)]]
[[vk::ext_decorate_string(/* UserSemantic */ 5635, "lit colour")]]
float4 main([[vk::ext_decorate(/* Location */ 30, 7)]] float4 color : COLOR,
            [[vk::ext_decorate(/* BuiltIn */ 11, /* PointCoord */ 16)]] float2 at : POINT) : SV_Target
{
    [[vk::ext_decorate(/* RelaxedPrecision */ 0)]] float scale = lights[0].power;
    stencil = 3;
    return interpolate(color, 0.25) * scale * fetch(image, int2(at)) * fetch(mask, int2(at));
}
