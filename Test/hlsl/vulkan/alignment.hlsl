// args: -T cs_6_0 --target-env vulkan1.0
// count: 1 OpLoad %v4float .* Aligned 32
// count: 1 OpLoad %v4float .* Aligned 16
// count: 1 OpLoad %v2float .* Aligned 8
// count: 1 OpStore .* Aligned 4
// forbid: OpCapability Int64
#if !__has_feature(hlsl_vk_buffer_pointer)
#error
#endif

struct Data {
    float4 first;
    float4 second;
    float2 list[4];
};

cbuffer Roots {
    vk::BufferPointer<Data, 32> data;
    vk::BufferPointer<float4> result;
};

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    result.Get() = data.Get().first + data.Get().second + data.Get().list[index].xyxy;
}
