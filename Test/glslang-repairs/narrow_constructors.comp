// Each constructor of a type that has only its storage extension converts a constant of another kind.
// args: --target-env vulkan1.1
// golden: none
// forbid: OpCapability (Float16|Int16|Int8)$
// expect: 0x3c004200 0x4a004980 0x00150012 0x001b001a 0x19171917
#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#define STORED float16_t
layout(binding = 0) buffer OutBlock {
    float16_t a, b;
    f16vec2 c;
    uint16_t d;
    int16_t e;
    u16vec2 f;
    uint8_t g;
    int8_t h;
    u8vec2 i;
};
void main() {
    a = STORED(3);
    b = float16_t(true);
    c = f16vec2(ivec2(11, 12));
    d = uint16_t(18.0);
    e = int16_t(21.0);
    f = u16vec2(vec2(26, 27));
    g = uint8_t(23.0);
    h = int8_t(25.0);
    i = u8vec2(vec2(23, 25));
}
