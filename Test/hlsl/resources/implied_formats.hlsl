// The format of a storage image or a typed buffer follows from its element.
// args: -T cs_6_0 --target-env vulkan1.1
// require: OpTypeImage %float 2D .* Rgba16f$
// require: OpTypeImage %float 3D .* Rg16f$
// require: OpTypeImage %float Buffer .* R16f$
// require: OpTypeImage %float 1D .* Unknown$
// require: OpTypeImage %uint 2D .* R32ui$
RWTexture2D<half4> canvas;
RWTexture3D<half2> volume;
Buffer<half> weights;
RWTexture1D<half3> ramp;
RWTexture2D<uint> counts;

[numthreads(1, 1, 1)]
void main(uint3 at : SV_DispatchThreadID) {
    canvas[at.xy] = half4(volume[at], weights[at.x], counts[at.xy]);
    ramp[at.x] = 1;
}
