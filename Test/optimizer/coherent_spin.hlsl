// A loop that waits for another group's store to coherent memory stays.
// args: -T cs_6_0 --target-env vulkan1.1 -O
// require: OpLoopMerge
// golden: none
globallycoherent RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)]
void main() { while (data[0] == 0) {} DeviceMemoryBarrier(); data[2] = data[1]; }
