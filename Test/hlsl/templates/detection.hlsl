// A template that asks whether some code is valid gets DXC's answer, also where spvb takes more.
// args: -T cs_6_6 --target-env vulkan1.2
// expect: 0 1 0 1 1 0 1 0 1 0
[[vk::binding(0)]] RWStructuredBuffer<int> Out;

template <class T> T some();
template <class T> struct Void { using type = void; };
#define DETECT(Name, ...) \
    template <class T, class = void> struct Name { static const int value = 0; }; \
    template <class T> struct Name<T, typename Void<__VA_ARGS__>::type> { static const int value = 1; };

DETECT(HasStaticX, __decltype(T::x))
DETECT(HasX, __decltype(some<T>().x))
DETECT(TakesZero, __decltype(T(0)))
DETECT(Chooses, __decltype(true ? some<T>() : some<T>()))
DETECT(FitsArray, T[1])

struct Field { int x; };
struct Static { static const int x = 1; };
static int row[1];

[numthreads(1, 1, 1)]
void main() {
    Out[0] = HasStaticX<Field>::value;
    Out[1] = HasStaticX<Static>::value;
    Out[2] = HasX<float>::value;
    Out[3] = HasX<float2>::value;
    Out[4] = TakesZero<float>::value;
    Out[5] = TakesZero<float2>::value;
    Out[6] = Chooses<float2>::value;
    Out[7] = Chooses<Field>::value;
    Out[8] = FitsArray<int>::value;
    Out[9] = FitsArray<__decltype(row[0])>::value;
}
