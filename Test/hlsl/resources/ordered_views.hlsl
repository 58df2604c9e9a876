// A rasterizer-ordered view is Coherent, and its critical section ends once on every path: at the
// return, at the clip, at the discard in a function, and at the one in a loop's step.
// args: -T ps_6_0
// args(kill): --target-env vulkan1.1
// args(demote): --target-env vulkan1.3
// count: 3 OpDecorate \S+ Coherent
// count: 1 OpBeginInvocationInterlockEXT
// count(kill): 3 OpKill
// count(kill): 4 OpEndInvocationInterlockEXT
// count(demote): 1 OpEndInvocationInterlockEXT
RasterizerOrderedTexture2D<float4> layer;
RasterizerOrderedStructuredBuffer<uint> counts;
RasterizerOrderedByteAddressBuffer bytes;
RWTexture2D<float> plain;

void test(float alpha) {
    if (alpha < 0.1) discard;
}

void main(float4 at : SV_Position, float4 colour : COLOUR) {
    clip(colour.r);
    layer[at.xy] = lerp(layer[at.xy], colour, colour.a);
    test(colour.a);
    for (uint i = 0; i < 2; clip(colour[i++])) counts[i] += bytes.Load(0);
    plain[at.xy] = 1;
}
