// Members may not overlap, nor start inside a register that cannot hold them.
// args: -T cs_6_0 --target-env vulkan1.1
// reject: 'b', at byte 16, overlaps 'a', which takes bytes 0 to 31
// reject: 'd', at byte 32, overlaps 'c'
// reject: 'e' does not fit in the rest of register c4
// reject: 'packoffset' is for the members of a cbuffer
// reject: 'inside', at byte 4, overlaps 'Base'
// reject: 'odd' is at byte 34, which is not a multiple of 4
struct Base { float4 wide; };
struct Derived : Base {
    [[vk::offset(4)]] float inside;
    [[vk::offset(34)]] float odd;
};
StructuredBuffer<Derived> derived;
float4 a[2] : register(c0);
float b : register(c1);
float loose : packoffset(c7);
cbuffer Packed {
    float4x4 c : packoffset(c0);
    float d : packoffset(c2);
    float3 e : packoffset(c4.z);
};

[numthreads(1, 1, 1)]
void main() {}
