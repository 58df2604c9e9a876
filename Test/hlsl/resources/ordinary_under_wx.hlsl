// Nothing here stops DXC under -WX, and so nothing stops spvb. Only `t1` and `b1`, which meet by
// accident, and the two things that have no effect get a warning.
// args: -T ps_6_0 --target-env vulkan1.2 -WX
Texture2D paper : register(t0);
SamplerState smooth : register(s0);
Texture2D flat[] : register(t0, space1);
RWTexture3D<float4> solid[] : register(u0, space1);
[[vk::binding(5)]] StructuredBuffer<float> reals;
[[vk::binding(5)]] RWByteAddressBuffer bytes;
Buffer<float> weights : register(t1);
cbuffer Light : register(b1) { float range; };
RaytracingAccelerationStructure world : register(u7);

struct Ground {
    bool is_fine;
    Texture2D fine, coarse;
    float4 at(uint2 p) { if (is_fine) return fine[p]; return coarse[p]; }
};
struct Varyings {
    float2 at : TEXCOORD;
};

void brighten(inout float3 colour) { colour += 1; }

float4 main([[vk::location(3)]] Varyings given) : SV_Target {
    Ground ground;
    ground.is_fine = true;
    ground.fine = flat[2];
    Texture2D forgotten;
    brighten(given.at.x);
    return paper.Sample(smooth, given.at) + ground.at(0) + solid[1][uint3(0, 0, 0)] + reals[0] +
           bytes.Load(0) + weights[0] * range + forgotten[uint2(0, 0)];
}
