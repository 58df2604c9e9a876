// args: -T ps_6_0
// reject:
Texture2D Colour;
TextureCube Sky;
SamplerState Linear;
ByteAddressBuffer Bytes;

void main() {
    Colour.Sampel(Linear, 0);
    Colour.GatherRed(Linear);
    Colour.SampleCmp(Linear, 0, 0);
    Colour[uint2(0, 0)] = 1;
    Sky[uint3(0, 0, 0)];
    Bytes[0];
    Bytes.Store(0, 1);
    Bytes.Load<Texture2D>(0);
    Colour.Load<float4>(0);
    Bytes.Load;
}
