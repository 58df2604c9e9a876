// Cases fall through, into and out of the default, and an inlined return leaves switch and loop.
// args: --target-env vulkan1.1
// args(speed): -O
// args(size): -Os
// input: 0 1 7 2 3 0
// expect: 1321
// forbid: OpFunctionCall|OpVariable .* Function
// golden: none
#version 450
layout(binding = 0) buffer OutBlock { int Out[]; };
layout(binding = 1) readonly buffer InBlock { int In[]; };
int score() {
    int sum = 0;
    for (int i = 0; i < 6; i++) {
        switch (In[i]) {
        case 0: sum += 1;
        default: sum += 10;
        case 1: sum += 100; break;
        case 2: continue;
        case 3: return sum + 1000;
        }
    }
    return -1;
}
void main() { Out[0] = score(); }
