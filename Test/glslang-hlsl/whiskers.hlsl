// A geometry shader that draws a line from each point.
// args: --frontend glslang -T gs_6_0
struct Vertex { float4 position : SV_Position; };

[maxvertexcount(2)]
void main(point Vertex root[1], inout LineStream<Vertex> lines)
{
    Vertex tip = root[0];
    lines.Append(tip);
    tip.position.y += 0.25;
    lines.Append(tip);
}
