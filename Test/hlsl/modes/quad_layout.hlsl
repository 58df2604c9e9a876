// A quad intrinsic declares which threads of the workgroup make a quad, wherever that can be done.
// golden: none
// args: -T cs_6_7 --target-env vulkan1.2
// args(across): -DSIZE=8,8,1 -DCALL=QuadReadAcrossX(x)
// args(lane): -DSIZE=2,2,3 -DCALL=QuadReadLaneAt(x,1)
// args(vote): -DSIZE=8,2,1 -DCALL=QuadAny(x)
// args(with-derivative): -DSIZE=8,8,1 -DCALL=QuadAll(ddx(x))
// args(nvidia): -DSIZE=8,8,1 -DCALL=QuadAny(x) -fspv-extension=SPV_NV_compute_shader_derivatives
// count(across, lane, vote, with-derivative, nvidia): 1 OpExecutionMode %main DerivativeGroupQuads
// require(nvidia): OpExtension "SPV_NV_compute_shader_derivatives"
// args(row): -DSIZE=64,1,1 -DCALL=QuadReadAcrossY(x)
// require(row): OpExecutionMode %main DerivativeGroupLinear
// args(odd): -DSIZE=4,3,1 -DCALL=QuadReadAcrossY(x) -WX
// args(specialized): -DSIZE=4,Height,1 -DCALL=QuadReadAcrossY(x) -WX
// args(row-unlisted): -DSIZE=8,1,1 -DCALL=QuadReadAcrossY(x) -fspv-extension=SPV_KHR_multiview -WX
// args(wave): -DSIZE=8,8,1 -DCALL=WaveActiveSum(x)
// forbid(odd, specialized, row-unlisted, wave): DerivativeGroup
// args(unlisted): -DSIZE=8,8,1 -DCALL=QuadReadAcrossY(x) -fspv-extension=SPV_KHR_multiview -WX
// reject(unlisted): may not work on squares
RWStructuredBuffer<float> Values;
[[vk::constant_id(0)]] const uint Height = 1;

[numthreads(SIZE)]
void main(uint i : SV_GroupIndex)
{
    float x = Values[i];
    Values[i] = CALL;
}
