// GetDimensions gives the stride of the descriptor's own matrix order, whatever holds the buffer.
// args: -T cs_6_0 --target-env vulkan1.1
// input: 0 0 0 0 0 0 0 0
// expect: 24 32 24 32
[[vk::binding(0)]] RWStructuredBuffer<uint> Out;
[[vk::binding(1)]] StructuredBuffer<column_major float2x3> Columns;
[[vk::binding(1)]] StructuredBuffer<row_major float2x3> Rows;

uint stride_of(StructuredBuffer<float2x3> buffer) {
    uint count, stride;
    buffer.GetDimensions(count, stride);
    return stride;
}

[numthreads(1, 1, 1)]
void main() {
    uint count;
    Columns.GetDimensions(count, Out[0]);
    Rows.GetDimensions(count, Out[1]);
    Out[2] = stride_of(Columns);
    Out[3] = stride_of(Rows);
}
