// A template whose parameters do not have the arguments' shapes drops out, so the function is called.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 0 1 2 3 -4
// expect: 9 1 3 9 1 9 1 4 32 47 0 1
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

template <bool B, typename T = void> struct enable_if {};
template <typename T> struct enable_if<true, T> { using type = T; };

template <class T, int N> int lanes(vector<T, N>) { return N; }
int lanes(double) { return 9; }
template <class T> int three(vector<T, 3>, T) { return 1; }
int three(double2, double) { return 9; }
template <class T> int both(T, T) { return 1; }
int both(double, double) { return 9; }

template <class T> struct Base {};
struct Derived : Base<float> {};
template <class T> int element_size(Base<T>) { return sizeof(T); }

template <class T> struct Extents { static const int value = 0; };
template <class T, uint N> struct Extents<T[N]> { static const int value = N + 10 * Extents<T>::value; };
template <class T> struct Extents<T[]> { static const int value = 7 + 10 * Extents<T>::value; };

template <class T> struct Partly {};
template <class T> struct Partly<T[2]>;
template <class T, class = void> struct IsComplete { static const int value = 0; };
template <class T> struct IsComplete<T, typename enable_if<sizeof(T) != 99>::type> {
    static const int value = 1;
};

[numthreads(1, 1, 1)]
void main() {
    int i = In[1];
    Derived derived;
    Out[0] = lanes(i);
    Out[1] = lanes(int1(i));
    Out[2] = lanes(i.xxx);
    Out[3] = three(i, i);
    Out[4] = three(i.xxx, i);
    Out[5] = both(i, 1);
    Out[6] = both(i, i);
    Out[7] = element_size(derived);
    Out[8] = Extents<int[2][3]>::value;
    Out[9] = Extents<int[][4]>::value;
    Out[10] = IsComplete<Partly<int[2]> >::value;
    Out[11] = IsComplete<Partly<int> >::value;
}
