// Corner 0, 1 or 2 of a triangle that covers the screen, on which `uv` runs from 0 to 1.
float2 cornerUv(uint corner) { return float2(corner & 1, corner >> 1) * 2; }
float4 positionOf(float2 uv) { return float4(uv * 2 - 1, 0, 1); }
