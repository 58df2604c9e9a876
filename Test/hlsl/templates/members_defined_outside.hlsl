// A member that is defined outside has its own parameters, and belongs to one specialization.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 5 5 7 1 2 3 7 8 9 7 8 4 3
[[vk::binding(0)]] RWStructuredBuffer<int> Out;

static const int N = 5;
template <int N> struct Renamed { static const int K = 7; int global(); int member(); };
template <int M> int Renamed<M>::global() { return N; }
template <int K> int Renamed<K>::member() { return K; }
template <> int Renamed<4>::global() { return N; }

template <typename T, int Size> struct Part { int which(); int only_here(); };
template <typename T> struct Part<T, 2> { int which(); };
template <> struct Part<int, 3> { int which(); };
template <typename T, int Size> int Part<T, Size>::which() { return 1; }
template <typename T, int Size> int Part<T, Size>::only_here() { return 0; }
template <typename T> int Part<T, 2>::which() { return 2; }
int Part<int, 3>::which() { return 3; }

template <typename T> struct Trait { static const int value; static int get(); };
template <> const int Trait<float>::value = 8;
template <typename T> const int Trait<T>::value = 7;
template <> const int Trait<bool>::value = 9;
template <> int Trait<float>::get() { return 8; }
template <typename T> int Trait<T>::get() { return 7; }

template <typename T> struct Box;
template <typename T = int> struct Box { T item; };
int same(int given);
int same(int given = 3);
int same(int given) { return given; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = ((Renamed<3>)0).global();
    Out[1] = ((Renamed<4>)0).global();
    Out[2] = ((Renamed<3>)0).member();
    Out[3] = ((Part<int, 1>)0).which();
    Out[4] = ((Part<int, 2>)0).which();
    Out[5] = ((Part<int, 3>)0).which();
    Out[6] = Trait<int>::value;
    Out[7] = Trait<float>::value;
    Out[8] = Trait<bool>::value;
    Out[9] = Trait<int>::get();
    Out[10] = Trait<float>::get();
    Out[11] = ((Box<>)4.5).item;
    Out[12] = same();
}
