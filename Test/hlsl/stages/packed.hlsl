// Under -pack-optimized each row of an array or a matrix is a variable, and patch constants take
// their locations before control points do.
// args: -pack-optimized
// args(pixel): -T ps_6_1 -E pixel
// args(domain): -T ds_6_0 -E domain
// count(pixel): 2 %in_var_PAIRS\w* = OpVariable %_ptr_Input_v2float
// count(pixel): 2 OpDecorate %in_var_TURN\w* Component 2
// count(pixel): 1 InterpolateAtCentroid
// require(pixel): OpDecorate %in_var_CORNERS PerVertexKHR
// require(domain): OpDecorate %in_var_ZONE Location 0
// require(domain): OpDecorate %in_var_AGE Component 3
float4 pixel(float2 pairs[2] : PAIRS, float2x2 turn : TURN,
             nointerpolation float4 corners[2] : CORNERS) : SV_Target {
    return float4(mul(EvaluateAttributeCentroid(pairs[1]), turn), pairs[turn._11 > 0]) +
           GetAttributeAtVertex(corners[1], 2);
}

struct Point {
    float age : AGE;
};
struct Patch {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float3 zone : ZONE;
};

[domain("tri")]
float4 domain(const OutputPatch<Point, 3> points, Patch patch) : SV_Position {
    return float4(patch.zone, points[1].age);
}
