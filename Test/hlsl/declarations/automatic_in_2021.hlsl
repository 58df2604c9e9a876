// Before HLSL 202x, 'auto' is taken with a warning.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 0 1 2 3 -4
// expect: 3 2 5 3
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

static auto three = 3u;
template <class T> static const auto two = T(2);

[numthreads(1, 1, 1)]
void main() {
    const auto half_of_five = 2.5f;
    auto buffer = In;
    Out[0] = three;
    Out[1] = two<int>;
    Out[2] = half_of_five * 2;
    Out[3] = buffer[3];
}
