// Direct3D gives each column of a one-row matrix a register, and each row of its transpose.
// args: -T cs_6_0 --target-env vulkan1.1 -fvk-use-dx-layout
// input: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
// input: 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47
// expect: 4 8 12 13 16 20 21 8 28 32 5
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
// val-args: --scalar-block-layout
struct Holder {
    uint1x2 wide;
    uint low : 2;
    uint high : 30;
};
[[vk::binding(1)]] tbuffer Data {
    uint first;
    uint1x3 columns;
    uint between;
    row_major uint2x1 rows;
    uint2x1 together;
    Holder held[2];
};

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) {
    uint3 all = columns[0];
    Out[0] = all.x;
    Out[1] = all.y;
    Out[2] = all.z;
    Out[3] = between;
    Out[4] = rows[0][0];
    Out[5] = rows._m10;
    Out[6] = together[0][0];
    Out[7] = columns[0][i + 1];
    Holder copy = held[i];
    Out[8] = copy.wide._m01;
    Out[9] = held[1].wide._m00;
    Out[10] = held[0].high - 2;
}
