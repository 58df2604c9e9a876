// args: -T cs_6_0 --target-env vulkan1.1
// reject: 6:5: error: cannot write to a constant

[numthreads(1, 1, 1)]
void main() {
    1 *= 2.0f;
}
