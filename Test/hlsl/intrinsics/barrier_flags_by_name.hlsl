// The flags of Barrier may be named constants.
// args: -T cs_6_8 --target-env vulkan1.1
// require: OpControlBarrier %uint_2 %uint_2 %uint_264
static const uint Memory = GROUP_SHARED_MEMORY;
static const uint Semantics = GROUP_SYNC | GROUP_SCOPE;

[numthreads(8, 1, 1)]
void main() { Barrier(Memory, Semantics); }
