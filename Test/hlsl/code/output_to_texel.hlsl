// A texel is read for an `out` parameter only if the function may leave some of it alone.
// args: -T cs_6_0 --target-env vulkan1.1
// count: 1 OpImageRead
// count: 2 OpImageWrite
RWTexture2D<float4> canvas;

void whole(out float4 colour, bool is_dark) {
    if (is_dark) { colour = 0; } else { colour = 1; }
}
void red(out float4 colour) { colour.r = 1; }

[numthreads(8, 8, 1)]
void main(uint2 at : SV_DispatchThreadID) {
    whole(canvas[at], at.x < 4);
    red(canvas[at + 8]);
}
