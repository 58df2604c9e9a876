// args: -T cs_6_0 --target-env vulkan1.2
// reject: :20:.*an alignment must be a power of two
// reject: :21:.*must point at data, not at 'Texture2D<float4>'
// reject: :22:.*'vk::aliased_pointer' is for a vk::BufferPointer
// reject: :23:.*'Hidden' is declared, but not defined
// reject: :24:.*cannot raise the alignment from 8 to 16
// reject: :25:.*'float' is not the first base of 'int'
// reject: :26:.*cannot convert 'uint64_t' to 'BufferPointer<int>'
// reject: :27:.*an alignment must be an integer constant
// reject: :28:.*cannot write to a temporary value
// reject: :29:.*has no member 'Load'
struct Hidden;
uint64_t address;
vk::BufferPointer<Hidden> hidden;
vk::BufferPointer<int, 8> number;

[numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    vk::BufferPointer<int, 12> odd;
    vk::BufferPointer<Texture2D> texture;
    [[vk::aliased_pointer]] int plain;
    hidden.Get();
    vk::reinterpret_pointer_cast<int, 16>(number);
    vk::static_pointer_cast<float>(number);
    vk::BufferPointer<int> implied = address;
    vk::RawBufferLoad<int>(address, index);
    vk::RawBufferLoad<int>(address) = 1;
    number.Load();
}
