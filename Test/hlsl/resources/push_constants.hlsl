// Push constants are laid out as a structured buffer is, and take no binding.
// args: -T cs_6_0 --target-env vulkan1.2
// require: OpMemberDecorate %type_PushConstant_Pushed 2 Offset 24
// require: OpDecorate %Out Binding 0
// forbid: BufferBlock
struct Pushed {
    float scale;
    [[vk::offset(16)]] float weights[2];
    float bias;
};
[[vk::push_constant]] Pushed pushed;
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) {
    Out[0] = pushed.scale * pushed.weights[i] + pushed.bias;
}
