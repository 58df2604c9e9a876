// An unqualified call means the intrinsic that fits it, and one through a namespace the user's function.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 0 1 2 3 -4
// expect: 1 2 1 77 1 1 3
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

int max(double, double) { return 77; }
int sqrt(int) { return 77; }

namespace maths {
template <class T> T min(T, T) { return 77; }
float saturate(float x) { return saturate(x); }
int max(int a, int b, int c) { return max(max(a, b), c); }
int least(int x) { return min(x, x); }
}

[numthreads(1, 1, 1)]
void main() {
    int one = In[1];
    Out[0] = max(one, 1.0f);
    Out[1] = sqrt(In[2] * 2);
    Out[2] = maths::least(one);
    Out[3] = maths::min(one, one);
    Out[4] = ::max(one, one);
    Out[5] = maths::saturate(In[3]);
    Out[6] = maths::max(one, In[3], 2);
}
