// Rows, elements and swizzles of matrices of each shape, with indices that are known only at run time.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 1 2
// expect: 6 50 60 3 9 8 21 2 4
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

void negate(inout int2 pair) { pair = -pair; }

[numthreads(1, 1, 1)]
void main() {
    int2x3 m = { 1, 2, 3, 4, 5, 6 };
    Out[0] = m[In[0]][In[1]];
    m[In[0]].yz *= 10;
    Out[1] = m._m11;
    Out[2] = m._23;
    negate(m._m00_m02);
    Out[3] = -m._m00_m02[In[0]];

    int3x1 column = { 7, 8, 9 };
    int1x3 row = { 7, 8, 9 };
    Out[4] = column[In[1]][0];
    Out[5] = row[0][In[0]];
    m._m01_m10[In[0]] = 21;
    Out[6] = m[1][0];

    int2x1 corner = (int2x1)int2x2(1, 5, In[1], 6);
    Out[7] = corner[1].x;
    int1x1 one = In[1];
    one[0][0] *= one._m00;
    Out[8] = one;
}
