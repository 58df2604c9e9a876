// Deduction, specialization, defaults, recursion, and indices that only some instances have.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 2 3
// expect: 120 5 9 1 2 3 6 8 0 3
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };

template <typename T, int N> T sum(vector<T, N> v) {
    T total = v[0] + v[1];
    if (N > 2) {
        total += v[2];
    }
    return total + (N > 3 ? v[3] : T(0));
}

template <typename T> struct Kind { static int get() { return 1; } };
template <typename T, int N> struct Kind<vector<T, N> > { static int get() { return N; } };

template <typename T, uint N> uint length_of(T list[N]) { return N; }

template <typename T, int N = 2> struct Stack {
    typedef T Item;
    T items[N];
    int count;
    void push(T item) { items[count++] = item; }
    T top();
};
template <typename T, int N> T Stack<T, N>::top() { return items[count - 1]; }

template <typename S> int item_size() { return sizeof(typename S::Item); }
template <typename T> using Pair = vector<T, 2>;

[numthreads(1, 1, 1)]
void main() {
    Pair<int> v = { In[0], In[1] };
    float three[3] = { 1, 2, 3 };
    Stack<int2> stack = (Stack<int2>)0;
    stack.push(v);
    stack.push(v * 2);
    Out[0] = Factorial<5>::value;
    Out[1] = sum(v);
    Out[2] = sum(float4(v, 3, 1));
    Out[3] = Kind<float>::get();
    Out[4] = Kind<int2>::get();
    Out[5] = length_of(three);
    Out[6] = stack.top().y;
    Out[7] = item_size<Stack<int2> >();
    Out[8] = v.x < 1 || v.y > (3);
    Out[9] = Kind<Stack<float3, 4>::Item>::get();
}
