// A cast to a smaller vector or matrix may be written to, and leaves the rest alone.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 1
// expect: 7 3 3 4 11 3 15 6 9 5 2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

void raise(inout float2x2 corner) { corner += 10; }

[numthreads(1, 1, 1)]
void main() {
    int4 v = int4(1, 2, 3, 4) * In[0];
    (int2)v += 1;
    (int)v = 7;
    for (int i = 0; i < 4; i++) {
        Out[i] = v[i];
    }

    float3x3 m = float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9) * In[0];
    raise((float2x2)m);
    Out[4] = m._11;
    Out[5] = m._13;
    Out[6] = m._22;
    Out[7] = m._23;
    Out[8] = m._33;

    int3x1 column = 2;
    (int2x1)column = 5;
    Out[9] = column._21;
    Out[10] = column._31;
}
