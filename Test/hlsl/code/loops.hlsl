// Loops of each kind, with jumps out of switches, and hints.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 5 0
// expect: 8 1 3 212 12 4
// require: OpLoopMerge .* Unroll
// require: OpLoopMerge .* DontUnroll
// require: OpSelectionMerge .* DontFlatten
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

int firstProduct(int least) {
    for (int a = 1;; ++a) {
        for (int b = 1; b <= a; ++b) {
            if (a * b > least) return a * b;
        }
    }
}

[numthreads(1, 1, 1)]
void main() {
    int sum = 0;
    [unroll] for (int i = 0; i < 5; ++i) {
        [branch] if (i == 2) continue;
        sum += i;
    }
    Out[0] = sum;

    int rounds = 0;
    do { ++rounds; continue; } while (In[1]);
    Out[1] = rounds;

    int left = In[0];
    [loop] while (left > 0 && left != 3) --left;
    Out[2] = left;

    int tally = 0;
    for (int j = 0; j < In[0]; ++j) {
        switch (j) {
            int carried;
        case 0: continue;
        case 1: int own = 1; tally += own; break;
        default: own = 100; carried = own; tally += carried; break;
        case 2: tally += 10;
        case -1: tally += 1;
        }
    }
    Out[3] = tally;
    Out[4] = firstProduct(In[0] * 2);
    if (In[0] == 1) Out[5] = 1; else if (false) Out[5] = 2; else if (In[0] == 5) Out[5] = 4; else Out[5] = 8;
}
