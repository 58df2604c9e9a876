// A constant's name after a field is a width only where the field can be a bit-field.
// args: -T vs_6_0
// require: OpName %in_var_POSITION
// require: OpName %in_var_COLOR
enum Stream { POSITION, NORMAL };
static const uint COLOR = 2;

struct Vertex {
    float3 position : POSITION;
    float color : COLOR;
};

struct Packed { uint low : COLOR; uint high : COLOR; };
_Static_assert(sizeof(Packed) == 4, "these are bit-fields");

float4 main(Vertex vertex) : SV_Position { return float4(vertex.position, vertex.color); }
