// args: -T cs_6_0
// reject:
struct Pair { float a, b; };
Texture2D<Pair> Pairs;
Buffer<double4> Wide;
ConstantBuffer<float4> Colour;
StructuredBuffer<Texture2D> Textures;
StructuredBuffer<> Nothing;

[numthreads(1, 1, 1)]
void main() {}
