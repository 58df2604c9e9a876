// args: -T cs_6_0 --target-env vulkan1.1
// reject: :9:\d+: error: .* past the limit of \d+ parts
groupshared float source[1000][1000];
groupshared int target[1000][1000];

[numthreads(1, 1, 1)]
void main() {
    // Each of a million elements would take instructions of its own.
    target = (int[1000][1000])source;
}
