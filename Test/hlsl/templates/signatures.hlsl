// Signatures differ by their qualifiers and literals, and a failed alias fails again.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 2
// expect: 1 2 0 0 1 2 3 2 1
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

template <class T> T some();
template <class T> struct Void { using type = void; };
struct Left {};
struct Right {};
namespace left { int take(Left) { return 0; } }
namespace right { int take(Right) { return 0; } }
template <class T> __decltype(left::take(some<T>())) side(T) { return 1; }
template <class T> __decltype(right::take(some<T>())) side(T) { return 2; }

template <class T> using FieldX = __decltype(some<T>().x);
template <class T, class = void> struct First { static const int value = 0; };
template <class T> struct First<T, typename Void<FieldX<T> >::type> { static const int value = 1; };
template <class T, class = void> struct Second { static const int value = 0; };
template <class T> struct Second<T, typename Void<FieldX<T> >::type> { static const int value = 1; };

template <class T> struct IsBuffer { static const int value = 0; };
template <class T> struct IsBuffer<StructuredBuffer<T> > { static const int value = 1; };

template <class T, uint N> int shape(vector<T, N>) { return 1; }
template <class T> int shape(T) { return 2; }

template <class T> struct Length;
template <int N> struct Length<int[N]> { static int get(); };
template <int N> int Length<int[N]>::get() { return N; }

template <class T> int second(T a, __decltype(a) b);
template <class U> int second(U first, __decltype(first) b) { return b; }

template <class T> [[vk::ext_instruction(61)]] T load([[vk::ext_reference]] T place);
template <class T, class = void> struct Loads { static const int value = 0; };
template <class T> struct Loads<T, typename Void<__decltype(load<T>(some<T>()))>::type> { static const int value = 1; };

[numthreads(1, 1, 1)]
void main() {
    Left l;
    Right r;
    Out[0] = side(l);
    Out[1] = side(r);
    Out[2] = First<float>::value;
    Out[3] = Second<float>::value;
    Out[4] = IsBuffer<__decltype(In)>::value;
    Out[5] = shape(In[0].xxx);
    Out[6] = Length<int[3]>::get();
    Out[7] = second(In[0], 2.5f);
    Out[8] = Loads<int>::value;
}
