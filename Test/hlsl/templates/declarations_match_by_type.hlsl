// Two declarations are of one template if their types agree, however they are spelled.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 0 1 2 3 -4
// expect: 6 3 4 8 12 6 5 2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

template <bool B, typename T = void> struct enable_if {};
template <typename T> struct enable_if<true, T> { using type = T; };
template <bool B, typename T = void> using enable_if_t = typename enable_if<B, T>::type;

template <class T> uint32_t doubled(T x);
template <class U> uint doubled(U x) { return 2 * x; }

template <class T> struct Box { T value; template <class U> static Box of(U x); };
template <class T> template <class U> Box<T> Box<T>::of(U x) { Box made = {x}; return made; }

template <class T, enable_if_t<sizeof(T) == 4, int> = 0> int size(T) { return 4; }
template <class T, enable_if_t<sizeof(T) == 8, int> = 0> int size(T) { return 8; }
template <class T> enable_if_t<(sizeof(T) > 8), int> size(T);
template <class U> typename enable_if<(sizeof(U) > 8), int>::type size(U) { return 12; }

template <class T, int N = 2> struct Merged;
template <class T = int, int N> struct Merged { static const int value = N + sizeof(T); };

typedef float Result;
namespace space { typedef int Result; float half_of(int x); }
Result space::half_of(int x) { return x / 2.0f; }

template <class T> int second(T a, __decltype(a) b) { return b; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = doubled(3);
    Out[1] = Box<uint>::of(3u).value;
    Out[2] = size(1u);
    Out[3] = size(uint2(1, 1));
    Out[4] = size(uint3(1, 1, 1));
    Out[5] = Merged<>::value;
    Out[6] = space::half_of(5) * 2;
    Out[7] = second(In[1], 2.5f);
}
