// To ask for the size of a rasterizer-ordered view needs no critical section.
// args: -T ps_6_0
// forbid: Interlock
RasterizerOrderedTexture2D<float> layer;
RasterizerOrderedStructuredBuffer<float> weights;

float main() : SV_Target {
    uint width, height, count, stride;
    layer.GetDimensions(width, height);
    weights.GetDimensions(count, stride);
    return width * count;
}
