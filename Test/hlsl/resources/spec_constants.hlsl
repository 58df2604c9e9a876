// Specialization constants have their defaults, also in the initializer of a static.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: -6 1 2.5f 5
// count: 4 SpecId
static const int start = -3;
[[vk::constant_id(0)]] const int count = start;
[[vk::constant_id(1)]] const bool enabled = 2;
[[vk::constant_id(7)]] const float scale = 2.5;
enum Quality { Low, High = 5 };
[[vk::constant_id(8)]] const Quality quality = High;
static const int twice = 2 * count;
RWByteAddressBuffer Out;

[numthreads(1, 1, 1)]
void main() {
    Out.Store4(0, uint4(twice, enabled, asuint(scale), quality));
}
