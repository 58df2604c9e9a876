// x * 0 and x + 0 are simplified, but not where NaN or the sign of zero is asked for.
// args: -T ps_6_0 --target-env vulkan1.2 -O
// args(plain): -D PRECISE=
// args(precise): -D PRECISE=precise
// forbid(plain): OpF(Mul|Add)
// count(precise): 2 OpF(Mul|Add)
// count(precise): 2 NoContraction
float2 apply(float x, float zero) {
    PRECISE float product = x * zero;
    PRECISE float sum = x + zero;
    return float2(product, sum);
}
float2 main(float x : X) : SV_Target { return apply(x, 0); }
