// The optimizer folds an insertion into an array of zeros, alone and as part of something larger.
// args: -T cs_6_0 -O3
// expect: 0 0 0  0 0 5  0 7 0  0 0 0  9 0 0
[[vk::binding(0)]] RWByteAddressBuffer Out;

struct Holder {
    int first;
    int3 rows[3];
};

static int3 table[2][3];

[numthreads(1, 1, 1)]
void main() {
    int3 rows[3] = (int3[3])0;
    rows[1].z = 5;
    Out.Store<int3>(0, rows[0]);
    Out.Store<int3>(12, rows[1]);

    Holder holder = (Holder)0;
    int3 copy[3] = holder.rows;
    copy[2].y = 7;
    Out.Store<int3>(24, copy[2]);

    table[1][2].x = 9;
    Out.Store<int3>(36, table[0][2]);
    Out.Store<int3>(48, table[1][2]);
}
