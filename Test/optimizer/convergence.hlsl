// A wave operation or a derivative is not merged across a branch or a discard, nor flattened.
// args: -T ps_6_0 --target-env vulkan1.1 -O
// count: 3 OpGroupNonUniformFAdd
// count: 2 OpDPdx
// forbid: OpSelect %
float total(float x) { return WaveActiveSum(x); }
float main(float x : X) : SV_Target {
    float sum = total(x) + ddx(x);
    if (x > 1) sum = total(x);
    if (x > 2) sum = ddx(x);
    if (x > 3) discard;
    return sum + total(x);
}
