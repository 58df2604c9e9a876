// `out` and `inout` stand for groupshared memory and for buffers themselves, through any depth of
// calls, so invocations see one another's writes. Calls that differ in indices share a function.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 1 0 0 0 0 0 0 0
// expect: 36 100 200 42 43 5 300 301
// count: 1 OpName \S+ "post"
// count: 2 OpName \S+ "update"
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
struct Pair {
    uint first, second;
};
[[vk::binding(1)]] RWStructuredBuffer<Pair> Pairs;

struct Board {
    uint partial[8];
    uint2 flags[2];
    Pair pair;
};
groupshared Board board;

void addAcross(inout uint values[8], uint thread, uint width) {
    if (thread < width) values[thread] += values[thread + width];
    GroupMemoryBarrierWithGroupSync();
}
void reduce(inout Board on, uint thread) {
    for (uint width = 4; width > 0; width >>= 1) addAcross(on.partial, thread, width);
}
void update(inout Pair pair, uint thread, uint base) {
    if (thread == 2) pair.first = base;
    if (thread == 5) pair.second = base + (base == 100 ? 100 : 1);
}
void post(out uint target, bool is_mine, uint value) {
    if (is_mine) target = value;
}
struct Finder {
    uint key;
    void find(out uint value) { if (key == 77) value = 9; }
};

[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    uint one = Pairs[0].first;
    board.partial[thread] = thread + 1;
    Out[5] = 5;
    AllMemoryBarrierWithGroupSync();
    reduce(board, thread);
    update(Pairs[one], thread, 100);
    update(board.pair, thread, 300);
    post(board.flags[0].y, thread == 3, 42);
    post(board.flags[one].y, thread == 4, 43);
    Finder finder = {one};
    finder.find(Out[5]);
    AllMemoryBarrierWithGroupSync();
    Out[0] = board.partial[0];
    Out[1] = Pairs[1].first;
    Out[2] = Pairs[1].second;
    Out[3] = board.flags[0].y;
    Out[4] = board.flags[1].y;
    Out[6] = board.pair.first;
    Out[7] = board.pair.second;
}
