// A template may be the argument of another, given or deduced.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 0 1 2 3 -4
// expect: 8 4 5 0 3 9 7 1 2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

template <typename T> struct Bytes { static const int value = sizeof(T); };
template <template <typename> class Measure, typename T>
struct Twice { static const int value = 2 * Measure<T>::value; };

template <typename T, int N> struct Row { static const int length = N; };
template <typename X> struct Length { static const int value = 0; };
template <template <typename, int> class Shape, typename T, int N> struct Length<Shape<T, N> > {
    static const int value = N;
    using Longer = Shape<float, N + 1>;
};
template <template <typename, int> class Shape = Row>
struct Default { static const int value = Shape<int, 9>::length; };

template <template <typename, int> class Shape, typename T, int N>
int length_of(Shape<T, N>) { return N; }
template <template <typename, int> class Shape> int last() { Shape<int, 3> v = 1; return v.z; }
template <template <typename> class Resource> int third(Resource<int> r) { return r[2]; }

[numthreads(1, 1, 1)]
void main() {
    Row<int, 7> row;
    Out[0] = Twice<Bytes, float>::value;
    Out[1] = Length<Row<int, 4> >::value;
    Out[2] = Length<Row<int, 4> >::Longer::length;
    Out[3] = Length<int>::value;
    Out[4] = Length<int3>::value;
    Out[5] = Default<>::value;
    Out[6] = length_of(row);
    Out[7] = last<vector>();
    Out[8] = third<RWStructuredBuffer>(In);
}
