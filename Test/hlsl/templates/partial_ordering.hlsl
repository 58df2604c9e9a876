// Of several templates that fit, the most specialized is taken. DXC does so only for structs.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 0 1 2 3 -4
// expect: 1 2 3 4 2 3 4
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

template <class T> int pick(T, T) { return 1; }
template <class T, class U> int pick(T, U) { return 2; }
template <class T> int pick(vector<T, 2>, T) { return 3; }
template <class T, int N> int pick(vector<T, N>, T) { return 4; }

template <class T> using Pair = vector<T, 2>;
template <class T, class U> struct Kind { static const int value = 1; };
template <class T, int N, class U> struct Kind<vector<T, N>, U> { static const int value = 2; };
template <class T, class U> struct Kind<Pair<T>, U> { static const int value = 3; };
template <class U> struct Kind<int2, const U> { static const int value = 4; };

[numthreads(1, 1, 1)]
void main() {
    int i = In[1];
    Out[0] = pick(i, i);
    Out[1] = pick(i, 1.0f);
    Out[2] = pick(i.xx, i);
    Out[3] = pick(i.xxx, i);
    Out[4] = Kind<int3, int>::value;
    Out[5] = Kind<int2, int>::value;
    Out[6] = Kind<int2, const int>::value;
}
