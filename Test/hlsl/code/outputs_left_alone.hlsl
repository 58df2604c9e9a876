// An `out` argument keeps what the function leaves alone, also where it is copied: in a swizzle,
// in a bit-field, and through a conversion.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 3
// expect: 3 9 3 9 3 6 7
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] StructuredBuffer<uint> In;

struct Packed {
    uint low : 4;
    uint high : 4;
};
static Packed packed;
static uint kept;
groupshared uint4 lanes;

void setFirst(out uint2 pair) { pair.x = 9; }
void maybe(out uint value) { if (In[0] == 0) return; else if (In[0] == 1) value = 1; }
void afterLoop(out uint value) {
    for (uint i = 0; i < 4; i++) if (i == In[0]) return;
    value = 0;
}

[numthreads(1, 1, 1)]
void main() {
    lanes = In[0];
    setFirst(lanes.zx);
    Out[0] = lanes.x;
    Out[1] = lanes.z;

    float2 reals = In[0];
    setFirst(reals);
    Out[2] = reals.y;
    Out[3] = reals.x;

    packed.high = In[0];
    maybe(packed.high);
    afterLoop(packed.high);
    Out[4] = packed.high;

    kept = 6;
    maybe(kept);
    Out[5] = kept;
    Out[6] = 7;
    maybe(Out[6]);
}
