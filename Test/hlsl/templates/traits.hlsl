// Partial specializations, their order, templates of aliases and variables, and overloads that drop
// out when their signature cannot be formed.
// args: -T cs_6_6 --target-env vulkan1.2
// expect: 0 1 2 3 120 1 0 10 20 3 7
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

template <typename A, typename B> struct Rank { static const int value = 0; };
template <typename T> struct Rank<T, T> { static const int value = 1; };
template <typename T, int N> struct Rank<vector<T, N>, vector<T, N> > { static const int value = 2; };
template <> struct Rank<float2, float2> { static const int value = 3; };

template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };

template <typename A, typename B> static const bool is_same = false;
template <typename T> static const bool is_same<T, T> = true;

template <bool Holds, typename T> struct Enable {};
template <typename T> struct Enable<true, T> { using type = T; };
template <typename T> typename Enable<is_same<T, int>, int>::type kind(T x) { return 10; }
template <typename T> typename Enable<!is_same<T, int>, int>::type kind(T x) { return 20; }

template <typename T> using Triple = vector<T, 3>;
template <typename T> T last(Triple<T> v) { return v.z; }
template <typename T, int N> int count(T items[N]) { return N; }

[numthreads(1, 1, 1)]
void main()
{
    float seven[7];
    Out[0] = Rank<int, float>::value;
    Out[1] = Rank<int, int>::value;
    Out[2] = Rank<int3, int3>::value;
    Out[3] = Rank<float2, float2>::value;
    Out[4] = Factorial<5>::value;
    Out[5] = is_same<Triple<int>, int3>;
    Out[6] = is_same<uint, int>;
    Out[7] = kind(In[0]);
    Out[8] = kind(1.5f);
    Out[9] = last(int3(1, 2, 3));
    Out[10] = count(seven);
}
