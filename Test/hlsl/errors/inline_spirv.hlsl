// args: -T cs_6_0 --target-env vulkan1.2
// reject: :11:.*the built-in input 'groups' must be 'const'
// reject: :12:.*the built-in output 'depth' must be 'static'
// reject: :14:.*built-in 29 is declared already
// reject: :15:.*expected 'vk::Literal<
// reject: :16:.*expected 'vk::SpirvType<opcode, size, alignment
// reject: :23:.*must be a variable of type 'uint'
// reject: :24:.*must be a constant scalar
// reject: :25:.*must be a constant scalar

[[vk::ext_builtin_input(24)]] static uint3 groups;
[[vk::ext_builtin_output(22)]] float depth;
[[vk::ext_builtin_input(29)]] static const uint lane;
[[vk::ext_builtin_input(29)]] static const int signed_lane;
typedef vk::Literal<uint> NoConstant;
typedef vk::SpirvType<21, 4> NoAlignment;

[[vk::ext_instruction(61)]] uint load([[vk::ext_reference]] uint memory, [[vk::ext_literal]] uint access);

[numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    load(index + 1, 0);
    load(index, index);
    vk::ext_execution_mode(35, index);
}
