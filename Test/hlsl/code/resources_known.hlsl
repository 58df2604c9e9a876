// A function is emitted for each set of resources that it gets, so none of these needs a switch.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 3 4
// expect: 3 7 14 1 7
// forbid: OpSwitch
// forbid: OpSourceExtension
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

struct Pipe {
    RWStructuredBuffer<int> from;
    RWStructuredBuffer<int> to;
    void open(RWStructuredBuffer<int> buffer) { to = buffer; }
    void copy(int source, int target) { to[target] = from[source]; }
};
static RWStructuredBuffer<int> Results = Out;

int sum(RWStructuredBuffer<int> buffer) { return buffer[0] + buffer[1]; }
RWStructuredBuffer<int> same(RWStructuredBuffer<int> buffer) { return buffer; }
void fetch(out RWStructuredBuffer<int> buffer) { buffer = Results; }

[numthreads(1, 1, 1)]
void main() {
    Pipe pipe = { In, Out };
    pipe.copy(0, 0);
    Results[1] = sum(same(In));

    RWStructuredBuffer<int> reused = Out;
    int both = sum(reused);
    reused = In;
    Out[2] = both + reused[1];

    RWStructuredBuffer<int> fetched;
    fetch(fetched);
    InterlockedAdd(fetched[3], 1);

    Pipe late;
    late.from = Out;
    late.open(same(Out));
    late.copy(1, 4);
}
