// args: -T cs_6_0 --target-env vulkan1.1
// reject: :3:16: error: only a pixel shader can discard
void leave() { discard; }

[numthreads(1, 1, 1)]
void main() { leave(); }
