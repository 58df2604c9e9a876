// A vector `|` is folded together with the zeros of an array.
// args: -T cs_6_0 -O3
// expect: 5 6 7 4  0 0 9 0
[[vk::binding(0)]] RWStructuredBuffer<uint4> Out;

struct Holder {
    float first;
    uint4 rows[4];
};

static Holder none;
static uint4 bits = {1, 2, 3, 4};

[numthreads(1, 1, 1)]
void main() {
    bits |= 4;
    Out[0] = bits;

    Holder holder = none;
    for (int i = 0;;) {
        if (!(i++ < 3 && (holder.rows[2].z = 9))) {
            break;
        }
    }
    Out[1] = holder.rows[2];
}
