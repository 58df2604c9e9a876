// The flag gives each element of an array its own binding.
// args: -T cs_6_0 --target-env vulkan1.1 -fspv-flatten-resource-arrays
// input: 5 6
// expect: 10 6
RWByteAddressBuffer buffers[1][2];

[numthreads(1, 1, 1)]
void main() {
    buffers[0][0].Store(0, 5);
    uint sum = 0;
    for (int i = 0; i < 2; ++i) {
        sum += buffers[0][i].Load(0);
    }
    buffers[0][0].Store2(0, uint2(sum, buffers[0][1].Load(4)));
}
