// args: -T lib_6_3 --target-env universal1.5
// reject: :3:\d+: error: not implemented: an exported function that takes or returns a resource
export float4 corner(Texture2D image) { return image[uint2(0, 0)]; }
