// args: -T cs_6_0
// reject: must be a template
// reject: in a default argument of 'Narrow'
// reject: defined in terms of itself
// reject: the template 'Box' needs arguments
template <typename T> struct Box {};
template <template <typename> class Holder> struct Wrapper {};
template <bool B> struct When {};
template <typename T, typename = typename When<sizeof(T) == 2>::type> struct Narrow {};
struct Circle { static int radius(int r = radius()) { return r; } };
RWByteAddressBuffer bytes;

[numthreads(1, 1, 1)]
void main() {
    Wrapper<int> wrapper;
    Box<Box> box;
    Narrow<float> narrow;
    StructuredBuffer<Box> buffer;
    bytes.Load<Box>(0);
    vk::RawBufferLoad<Box>(0);
}
