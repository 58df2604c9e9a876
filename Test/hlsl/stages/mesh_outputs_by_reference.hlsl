// A function that is given a mesh shader's outputs writes only the elements that it names.
// args: -T ms_6_5 --target-env vulkan1.3
// count: 3 OpStore
// forbid: OpLoad %v[34]
struct Corner {
    float4 at : SV_Position;
    float shade : SHADE;
};

void place(out Corner corner, uint n) { corner.at = n; corner.shade = 1; }
void build(inout Corner corners[64], out uint3 faces[2], uint n) {
    SetMeshOutputCounts(64, 2);
    place(corners[n], n);
    if (n < 2) faces[n] = uint3(n, 1, 2);
}

[outputtopology("triangle")]
[numthreads(64, 1, 1)]
void main(uint n : SV_GroupIndex, out vertices Corner corners[64], out indices uint3 faces[2]) {
    build(corners, faces, n);
}
