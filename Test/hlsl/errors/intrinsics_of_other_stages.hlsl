// What the stage or the target lacks.
// args: -T vs_6_0
// reject:
float4 main(float x : X) : SV_Position
{
    GroupMemoryBarrierWithGroupSync();
    return ddx(x) + WaveActiveSum(x) + RayTMin();
}
