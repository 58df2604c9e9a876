// IgnoreHit ends the shader, so a write before it must have reached the payload itself. Each entry
// point has its own payload, and so its own copy of the function.
// args: -T lib_6_3 --target-env vulkan1.2
// count: 2 OpAccessChain %_ptr_IncomingRayPayloadKHR_float
// forbid: OpVariable .* Function
struct Shadow {
    float light;
};

void dim(inout Shadow shadow) { shadow.light = 0.25; IgnoreHit(); }

[shader("anyhit")]
void glass(inout Shadow shadow, BuiltInTriangleIntersectionAttributes at) { dim(shadow); }

[shader("anyhit")]
void leaves(inout Shadow shadow, BuiltInTriangleIntersectionAttributes at) { dim(shadow); }
