// Extracts, inserts and shuffles become one shuffle, and what feeds an overwritten lane goes.
// args: -T ps_6_0 --target-env vulkan1.1 -O
// count: 1 OpVectorShuffle
// forbid: OpComposite(Insert|Extract|Construct)|OpExtInst %
float4 main(float4 a : A, float4 b : B) : SV_Target {
    b *= a;
    float4 mixed = a.wzyx;
    mixed.y = sin(b.x);
    mixed.x = b.z;
    mixed.y = b.w;
    return mixed.yxzw;
}
