// A specialization constant is a 32-bit scalar with a constant default.
// args: -T cs_6_0 --target-env vulkan1.1
// reject: but 'wide' is 'double'
// reject: 'bare' needs a default
// reject: 'derived' must be a constant
[[vk::constant_id(0)]] const int count = 1;
[[vk::constant_id(1)]] const double wide = 1;
[[vk::constant_id(2)]] const int bare;
[[vk::constant_id(3)]] const int derived = count + 1;

[numthreads(1, 1, 1)]
void main() {}
