// A lane that is a null constant, as those of zeroed variables are, folds as a 0 does in every
// operation.
// args: -T cs_6_0 -O3
// input: 5
// expect: 6 7  6 7  6 7  -1 -2  8 16  1 0  1 0  1 0  4 3  9 5
[[vk::binding(0)]] RWStructuredBuffer<int2> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

struct Pair {
    int number;
    bool flag;
};

static int zero;

[numthreads(1, 1, 1)]
void main() {
    int any = In[0];
    Pair pair = (Pair)0;

    Out[0] = int2(zero, 1) | 6;
    Out[1] = int2(any - any, 1) ^ 6;
    Out[2] = int2(any % 1, 1) | 6;
    Out[3] = ~int2(pair.number, 1);
    Out[4] = 8 << int2(zero, 1);
    Out[5] = int2(any - any, 1) < 1;
    Out[6] = !bool2(pair.flag, true);
    Out[7] = bool2(pair.flag, true) != true;
    Out[8] = select(bool2(pair.flag, true), 3, 4);
    Out[9] = select(int2(any, 0) > 0, 9, int2(zero, 5));
}
