// An assignment that has become a select does not leave the variable's earlier value in force.
// args: -T ps_6_0 --target-env vulkan1.1 -O -fspv-debug=vulkan
// require: OpSelect
// require: OpUndef %float
// count: 3 DebugValue
// golden: none
float4 main(float x : X) : SV_Target {
    float t = x * x;
    if (t > 2) t = 3;
    return t;
}
