// Casts and lists regroup leaves, and a splat of a long array is a loop.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 3 1500
// expect: 3 4 1 6 3 0 15
// at-most: 30 OpStore
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

struct Empty {};
struct Mixed { float2 a; Empty nothing; bool b; int c[2]; };
struct Other { int head; int2x2 rest; };
struct Long { int values[2000]; float tail; };

[numthreads(1, 1, 1)]
void main() {
    Mixed mixed = { In[0], 4.5, int2(9, 5), 6 };
    Other other = (Other)mixed;
    Out[0] = other.head;
    Out[1] = other.rest[0][0];
    Out[2] = other.rest[0][1];
    Out[3] = other.rest[1][1];

    Long filled = (Long)In[0];
    Out[4] = filled.values[In[1]];
    filled = (Long)0;
    Out[5] = filled.values[In[1]];

    Other twice[2] = { other, mixed };
    int flat[10] = (int[10])twice;
    Out[6] = flat[6] + flat[8] + flat[4];
}
