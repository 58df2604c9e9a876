// A loop is unrolled though a run-time value may end it before its counter does.
// args: -T ps_6_0 --target-env vulkan1.1 -O
// forbid: OpLoopMerge
// count: 2 ConstOffset
// golden: none
Texture2D image; SamplerState ls;
float4 main(float2 uv : UV) : SV_Target { float4 sum=0;
    [unroll] for (int k = 1; k < 3 && sum.a < 1; k++) sum += image.SampleLevel(ls, uv, 0, int2(k, 0)); return sum; }
