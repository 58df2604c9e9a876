// Explicit instantiations, an alias of a namespace, and std::is_same.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 6 8 1 0 1 2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;

namespace engine { namespace maths {
template <typename T> T twice(T x) { return x + x; }
template <typename T> struct Box { T item; T get() { return item; } };
template int twice<int>(int);
template float twice(float);
template struct Box<int>;
} }
namespace em = engine::maths;

template <typename T> struct is_float : std::is_same<T, float> {};
int pick(std::true_type) { return 1; }
int pick(std::false_type) { return 2; }

[numthreads(1, 1, 1)]
void main() {
    em::Box<int> box = {4};
    std::is_same<int, int32_t> same;
    std::is_same<int, uint> different;
    int std = 3;
    Out[0] = em::twice(std);
    Out[1] = em::twice(box.get());
    Out[2] = is_float<float>::value;
    Out[3] = is_float<float2>::value;
    Out[4] = pick(same);
    Out[5] = pick(different);
}
