// A constant index into an array of buffers stays one, and any other is passed, as non-uniform.
// args: -T cs_6_0 --target-env vulkan1.1
// count: 2 OpName \S+ "bump"
// require: OpAccessChain \S+ %Many %uint_2 %uint_0
// require: OpCapability StorageBufferArrayNonUniformIndexing
RWStructuredBuffer<uint> Many[4];

void bump(inout uint count) { count++; }

[numthreads(2, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    bump(Many[2][thread]);
    bump(Many[NonUniformResourceIndex(thread)][2]);
    bump(Many[NonUniformResourceIndex(thread + 2)][3]);
}
