// What DXC takes without a warning. Of two attributes of a kind, the later one counts.
// args: -T cs_6_0 -WX
// count: 2 OpLoopMerge .* DontUnroll
// require: OpExecutionMode %main LocalSize 2 1 1
// require: OpDecorate %Values Binding 4
[[vk::binding(3)]] [[vk::binding(4)]] RWStructuredBuffer<uint> Values;
float4 Plane;

[clipplanes(Plane)] [experimental("name", "value")] [maxtessfactor(4.0)] [[nodiscard]]
uint first([[maybe_unused]] uint unused) { return Values[0]; }

[NodeLaunch("broadcasting")] [NodeID("name", 1)] [NodeIsProgramEntry] [NodeDispatchGrid(1, 1, 1)]
void node() {}

[numthreads(1, 1, 1)] [numthreads(2, 1, 1)] [GroupSharedLimit(65536)] [RootSignature("")]
void main()
{
    [fastopt] while (first(0) > 9) Values[0]--;
    [loop(1)] while (first(0) > 5) Values[0]--;
    [unroll(1, 2)] for (int i = 0; i < 2; i++) Values[i]++;
    [forcecase] switch (Values[1]) {
    case 0:
        Values[2] = 1;
        [[clang::fallthrough]];
    default:
        Values[3] = 1;
    }
}
