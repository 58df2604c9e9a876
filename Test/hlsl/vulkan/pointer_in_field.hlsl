// SPIR-V has no AliasedPointer for a member, so that of a field is left out.
// args: -T cs_6_0 --target-env vulkan1.2
// require: OpStore %\w+ %\w+ Aligned 4$
// forbid: OpMemberDecorate .* AliasedPointer
using Address = vk::SpirvOpaqueType<32, vk::Literal<vk::integral_constant<uint, 5349> >, uint>;
[[vk::ext_capability(5347)]] [[vk::ext_instruction(124)]] Address addressOf(uint2 bits);
[[vk::ext_instruction(62)]]
void put(Address to, uint value, [[vk::ext_literal]] uint aligned, [[vk::ext_literal]] uint bytes);

struct Handle {
    [[vk::ext_decorate(5356)]] Address to;
};
uint2 where;

[numthreads(1, 1, 1)]
void main() {
    Handle handle;
    handle.to = addressOf(where);
    put(handle.to, vk::RawBufferLoad<uint>(64), 2, 4);
}
