// An exported function takes a texture and a sampler as pointers to their descriptors.
// args: -T lib_6_3 -fspv-target-env=universal1.5
// count: 2 OpFunctionParameter %_ptr_UniformConstant
export float4 blur(Texture2D source, SamplerState filter, float2 uv) {
    return source.SampleLevel(filter, uv, 0) + source.SampleLevel(filter, uv, 1);
}
