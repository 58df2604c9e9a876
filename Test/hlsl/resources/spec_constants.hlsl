// Specialization constants have their defaults, also in the initializer of a static.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: -6 1 2.5f
// count: 3 SpecId
static const int start = -3;
[[vk::constant_id(0)]] const int count = start;
[[vk::constant_id(1)]] const bool enabled = 2;
[[vk::constant_id(7)]] const float scale = 2.5;
static const int twice = 2 * count;
RWByteAddressBuffer Out;

[numthreads(1, 1, 1)]
void main() {
    Out.Store3(0, uint3(twice, enabled, asuint(scale)));
}
