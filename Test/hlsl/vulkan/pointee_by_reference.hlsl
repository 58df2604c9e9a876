// An `inout` parameter stands for what a buffer pointer points at, so only one field is written.
// args: -T cs_6_0 --target-env vulkan1.2
// count: 1 OpStore \S+ \S+ Aligned 4$
// count: 1 OpStore
struct Pair {
    uint first, second;
};
struct Arguments {
    vk::BufferPointer<Pair> pair;
};
[[vk::push_constant]] Arguments arguments;

void update(inout Pair pair) { pair.second = 2; }

[numthreads(1, 1, 1)]
void main() { update(arguments.pair.Get()); }
