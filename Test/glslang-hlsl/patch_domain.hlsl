// A domain shader.
// args: --frontend glslang -T ds_6_0
struct Corner { float3 position : POSITION; };

[domain("tri")]
float4 main(const OutputPatch<Corner, 3> corners, float3 at : SV_DomainLocation) : SV_Position
{
    return float4(at.x * corners[0].position + at.y * corners[1].position +
                  at.z * corners[2].position, 1);
}
