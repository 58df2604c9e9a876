// A buffer of matrices keeps its order in a variable or a parameter that names another.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 0.0f 1.0f 2.0f 3.0f
// expect: 1 1 1 1
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<row_major float2x2> In;

struct Holder { StructuredBuffer<float2x2> buffer; };
float plain(StructuredBuffer<float2x2> buffer) { return buffer[0]._m01; }
template <typename T> float deduced(StructuredBuffer<T> buffer) { return buffer[0]._m01; }

[numthreads(1, 1, 1)]
void main() {
    StructuredBuffer<float2x2> local = In;
    Holder holder;
    holder.buffer = In;
    Out[0] = plain(In);
    Out[1] = deduced(In);
    Out[2] = local[0]._m01;
    Out[3] = holder.buffer[0]._m01;
}
