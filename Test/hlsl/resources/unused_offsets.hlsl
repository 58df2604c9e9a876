// Checking the offsets of a buffer that is not used leaves none of its types behind.
// args: -T cs_6_0 --target-env vulkan1.1 -fspv-debug=vulkan-with-source
// forbid: OpCapability (Float64|Int64)
struct Wide { [[vk::offset(8)]] uint64_t address; };
cbuffer Unused {
    double precise_time : packoffset(c1);
    Wide wide : packoffset(c2);
};

[numthreads(1, 1, 1)]
void main() {}
