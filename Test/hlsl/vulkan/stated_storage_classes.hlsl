// A parameter and a texture may name the storage class that they have anyway.
// args: -T ps_6_0
// require: %paper = OpVariable \S+ UniformConstant
[[vk::ext_storage_class(0)]] Texture2D<float4> paper;

float4 twice([[vk::ext_storage_class(7)]] float4 colour) { return colour += colour; }

float4 main(float4 at : SV_Position) : SV_Target { return twice(paper[at.xy]); }
