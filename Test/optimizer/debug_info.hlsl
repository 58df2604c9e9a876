// Inlined code keeps its lines and its scope, and a promoted variable its values.
// args: -T ps_6_0 --target-env vulkan1.1 -O
// args(lines): -Zi
// args(rich): -fspv-debug=vulkan-with-source
// forbid: OpFunctionCall|OpVariable .* Function
// count: 1 OpFMul
// require(lines): OpLine %\w+ 13\b
// require(rich): DebugInlinedAt %uint_16\b
// require(rich): DebugScope %\w+ %\w+
// require(rich): DebugValue
// golden: none
float square(float x) {
    float product = x * x;
    return product;
}
float main(float x : X) : SV_Target { return square(x); }
