// Entry points that lack what their stage needs.
// args: -T lib_6_5 --target-env vulkan1.3
// reject:
struct Vertex {
    float4 position : SV_Position;
};

[shader("compute")]
void withoutThreads() {}

[shader("geometry")] [maxvertexcount(3)]
void tooFewVertices(triangle Vertex corners[2], inout TriangleStream<Vertex> stream) {}

[shader("domain")] [domain("square")]
float4 unknownDomain() : SV_Position { return 0; }

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("line")]
void wrongIndices(out vertices Vertex corners[2], out indices uint3 lines[1]) {}

[shader("miss")]
void readOnlyPayload(Vertex payload) {}

[shader("pixel")]
float computedInterpolant(float value : VALUE) : SV_Target {
    return EvaluateAttributeCentroid(value * 2);
}
