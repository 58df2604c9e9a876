float3 main(float3 direction : DIRECTION) : SV_Target
{
    return lerp(float3(1, 1, 1), float3(0.25, 0.5, 1), saturate(direction.y));
}
