// args: -T vs_6_0
// reject:
Texture2D Colour;
SamplerState Linear;
SamplerComparisonState Shadow;
ByteAddressBuffer Bytes;
RasterizerOrderedBuffer<float> Ordered;

float4 main() : SV_Position {
    uint status;
    Bytes.Load(0, status);
    Ordered[0] = 1;
    return Colour.Sample(Linear, 0) + Colour.GatherCmpGreen(Shadow, 0, 0);
}
