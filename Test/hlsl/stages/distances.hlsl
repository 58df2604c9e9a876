// Clip distances share one array in the order of their indices, and cut away the left column.
// args: -T lib_6_5 --target-env vulkan1.1 -fvk-invert-y -fvk-use-dx-position-w
#include "screen.hlsli"

[shader("vertex")]
float4 vertex(uint id : SV_VertexID, out float2 later : SV_ClipDistance3,
              out float earlier : SV_ClipDistance1, out float2 uv : TEXCOORD) : SV_Position {
    uv = cornerUv(id);
    earlier = 7;
    later = float2(uv.x - 0.5, 9);
    return positionOf(uv) * 4;
}

[shader("pixel")]
float4 pixel(float4 position : SV_Position, float distances[3] : SV_ClipDistance0,
             float2 uv : TEXCOORD) : SV_Target {
    return float4(distances[0], distances[2], uv.y, position.w);
}
