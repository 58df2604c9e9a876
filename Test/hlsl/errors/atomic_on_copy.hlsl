// args: -T cs_6_0 --target-env vulkan1.1
// reject: :3:\d+: error: an atomic operation needs a whole scalar in a buffer
void add(inout uint total) { InterlockedAdd(total, 1); }

[numthreads(1, 1, 1)]
void main() { uint own = 0; add(own); }
