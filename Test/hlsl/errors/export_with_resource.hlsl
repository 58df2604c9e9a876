// args: -T lib_6_3 --target-env universal1.5
// reject: :3:\d+: error: not implemented: an exported function that returns a resource, or takes one other
export float4 first(StructuredBuffer<float4> buffer) { return buffer[0]; }
