// An inout parameter that an atomic operation is applied to stands for the caller's memory.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 16 8
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;

struct Counter {
    uint count;
    void step() { InterlockedAdd(count, 1); }
};
groupshared Counter counter;

void add(inout uint total) { InterlockedAdd(total, 1); }
void addTwice(inout uint total) { add(total); add(total); }
void stepOnce(inout Counter which) { which.step(); }

[numthreads(8, 1, 1)]
void main() {
    counter.count = 0;
    GroupMemoryBarrierWithGroupSync();
    addTwice(Out[0]);
    stepOnce(counter);
    GroupMemoryBarrierWithGroupSync();
    Out[1] = counter.count;
}
