// A hull shader with a patch constant function.
// args: --frontend glslang -T hs_6_0
struct Corner { float3 position : POSITION; };
struct Factors {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

Factors evenly()
{
    Factors factors = { { 4, 4, 4 }, 4 };
    return factors;
}

[domain("tri")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("evenly")]
Corner main(InputPatch<Corner, 3> corners, uint index : SV_OutputControlPointID)
{
    return corners[index];
}
