// A 16-bit value that may only be loaded and converted gets no phi and no OpUndef.
// args: --target-env vulkan1.2 -O
// forbid: OpCapability Float16
// golden: none
#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer OutBlock { float Out[]; };
layout(binding = 1) readonly buffer InBlock { float16_t h; int n; };
layout(binding = 2) writeonly buffer Copy { float16_t copy; };
void find() {
    for (int i = 0;; i++) {
        if (i == n) return;
        if (Out[i] > float(h)) break;
    }
    copy = h;
}
void main() { find(); Out[0] = 1; }
