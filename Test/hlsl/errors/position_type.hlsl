// A position is a vector of four floats, and no other shape of them.
// args: -T lib_6_3
// reject: 'SV_Position' is a float4
[shader("vertex")] void array(out float position[4] : SV_Position) {}
[shader("vertex")] void row(out float1x4 position : SV_Position) {}
[shader("vertex")] void square(out float2x2 position : SV_Position) {}
[shader("vertex")] void vector_of_four(out float4 position : SV_Position) {}
