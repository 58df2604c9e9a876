// A constant index into an unbounded array of buffers stays one, in a copy of the function.
// args: -T cs_6_0 --target-env vulkan1.2
// count: 2 OpName \S+ "bump"
// forbid: NonUniform
RWStructuredBuffer<uint> Many[];

void bump(inout uint count) { count++; }
void unused(uint index) { bump(Many[NonUniformResourceIndex(index)][0]); }

[numthreads(1, 1, 1)]
void main() {
    bump(Many[2][0]);
    bump(Many[7][1]);
}
