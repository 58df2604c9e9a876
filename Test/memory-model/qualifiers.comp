// Each access gets the qualifiers of its variable and members, through calls too, and no others.
// args: --target-env vulkan1.2 --vulkan-memory-model
// count: 2 OpLoad .* MakePointerVisible\|NonPrivatePointer %uint_5
// count: 1 OpLoad .* Volatile\|MakePointerVisible\|NonPrivatePointer %uint_5
// count: 1 OpStore .* Aligned\|MakePointerAvailable\|NonPrivatePointer 16 %uint_5
// count: 1 OpImageRead .* Sample\|MakeTexelVisible\|NonPrivateTexel\|ZeroExtend %int_3 %uint_5
// count: 1 OpImageWrite .* MakeTexelAvailable
// count: 1 OpAtomicIAdd .* %uint_5 %uint_32768
// count: 1 OpAtomicIAdd .* %uint_5 %uint_0
// forbid: OpDecorate .* (Coherent|Volatile)
// forbid: DeviceScope
#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Far { coherent uint marked; uint plain; };
layout(binding = 0) buffer Data {
    uint plain;
    coherent uint seen;
    volatile uint changing;
    coherent Far far;
} data;
layout(binding = 1, r32ui) uniform coherent uimage2DMS samples;
layout(binding = 2) uniform coherent writeonly uimage2D outputs[2];
layout(binding = 3, r32ui) uniform uimage2D scratch;

void put(coherent writeonly uimage2D image, uint value) { imageStore(image, ivec2(0), uvec4(value)); }

void main()
{
    data.plain = data.seen + data.changing + imageLoad(samples, ivec2(0), 3).x;
    Far far = data.far;
    far.marked = far.plain;
    put(outputs[1], atomicAdd(data.changing, 1) + atomicAdd(data.plain, 1));
    imageStore(scratch, ivec2(0), uvec4(0));
}
