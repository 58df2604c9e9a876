// Invocations that return early from an inlined, unrolled loop meet the others again behind it.
// args: -T cs_6_0 --target-env vulkan1.1 -O
// expect: 404 403 402 400
// forbid: OpLoopMerge|OpFunctionCall
// golden: none
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
uint still_running(uint id) {
    [unroll] for (uint i = 0; i < 3; i++) {
        uint count = WaveActiveCountBits(true);
        if (i == id) return count;
    }
    return 0;
}
[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint count = still_running(id);
    Out[id] = count + 100 * WaveActiveCountBits(true);
}
