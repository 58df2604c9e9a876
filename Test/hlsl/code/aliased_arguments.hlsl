// What a function sees of an argument that it can also reach in another way. All but the last are
// the values of `dxc -spirv`; for that one its two back ends disagree.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 1
// expect: 5 12 12 12 224 4 1 11
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] StructuredBuffer<uint> In;

static uint global;
uint setAndRead(inout uint a) { a = 5; return global; }
void both(inout uint a, inout uint b) { a += 1; b += 10; }
void scale(inout uint a, inout uint b) { a += 100; b *= 2; }
uint setToFour(inout uint a) { a = 4; return 0; }
uint first(inout uint a, uint b) { return a + b; }

groupshared uint2 lanes;
uint setAndReadLane(inout uint2 a) { a = 5; return lanes.x; }

struct Pair {
    uint a, b;
    void change(inout uint c) { a += 1; c += 10; b = a; }
    void passOn(inout Pair other) { change(other.a); scale(a, other.a); }
};

[numthreads(1, 1, 1)]
void main() {
    Out[0] = setAndRead(global);
    global = In[0];
    both(global, global);
    Out[1] = global;

    Pair pair = {In[0], 0};
    pair.change(pair.a);
    Out[2] = pair.a;
    Out[3] = pair.b;
    pair.a = In[0];
    pair.passOn(pair);
    Out[4] = pair.a;

    uint local = In[0];
    Out[5] = first(local, setToFour(local));

    lanes = In[0];
    Out[6] = setAndReadLane(lanes.xy);

    local = In[0];
    both(local, local);
    Out[7] = local;
}
