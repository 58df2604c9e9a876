// A parameter reaches an atomic operation through a template, a prototype or a later method.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 8 16 24
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;

template <typename T> void addOne(inout T total) { InterlockedAdd(total, 1); }
void throughTemplate(inout uint total) { addOne(total); }

void addTwo(inout uint total);
void throughPrototype(inout uint total) { addTwo(total); }
void addTwo(inout uint total) { InterlockedAdd(total, 2); }

struct Adder {
    static void throughMethods(inout uint total) { middle(total); }
    static void middle(inout uint total) { addThree(total); }
    static void addThree(inout uint total) { InterlockedAdd(total, 3); }
};

[numthreads(8, 1, 1)]
void main() {
    throughTemplate(Out[0]);
    throughPrototype(Out[1]);
    Adder::throughMethods(Out[2]);
}
