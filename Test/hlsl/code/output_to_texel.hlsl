// A texel is read for an `out` parameter only if the function may leave some of it alone, or reads
// it. Without a format, a read would ask the device for a feature.
// args: -T cs_6_0 --target-env vulkan1.1 -fspv-use-unknown-image-format
// golden: none
// args(assigned):
// forbid(assigned): OpImageRead|StorageImageReadWithoutFormat
// args(lane): -D KEEPS=lane
// args(arm): -D KEEPS=arm
// args(skipped): -D KEEPS=skipped
// args(no_default): -D KEEPS=no_default
// args(left_early): -D KEEPS=left_early
// args(in_loop): -D KEEPS=in_loop
// args(passed_on): -D KEEPS=passed_on
// args(read): -D KEEPS=read
// count(lane, arm, skipped, no_default, left_early, in_loop, passed_on, read): 1 OpImageRead
RWTexture2D<float4> canvas;

void byArms(out float4 c, uint k) { if (k == 1) c = 0; else if (k == 2) c = 1; else c = 2; }
void byLanes(out float4 c, uint k) { c.rg = k; c[2] = c.r; c.a = 1; }
bool byCall(out float4 c, uint k) { byLanes(c, k); return k; }
void byCondition(out float4 c, uint k) { if (byCall(c, k)) c *= 2; }
void byIntrinsic(out float4 c, uint k) { sincos(k, c.xy, c.zw); }
void byCases(out float4 c, uint k) {
    switch (k) {
    case 0: c.x = 1;
    case 1: c = 2; break;
    default: c = 3; return;
    }
}
void byLoops(out float4 c, uint k) {
    do { c.xy = k; } while (k-- > 9);
    for (;;) if (k++ > 20) { c.zw = k; break; }
}

void lane(out float4 c, uint k) { c.rgb = k; }
void arm(out float4 c, uint k) { if (k) c = 1; }
void skipped(out float4 c, uint k) { bool both = k > 1 && byCall(c, k); }
void no_default(out float4 c, uint k) { switch (k) { case 0: c = 1; break; case 1: c = 2; } }
void left_early(out float4 c, uint k) { do { if (k) continue; c = 1; } while (false); }
void in_loop(out float4 c, uint k) { while (k--) c = 1; }
void passed_on(out float4 c, uint k) { lane(c, k); }
void read(out float4 c, uint k) { c.x = 1; c = c.y; }

[numthreads(8, 8, 1)]
void main(uint3 at : SV_DispatchThreadID) {
    byArms(canvas[at.xy], at.z);
    byCondition(canvas[at.xy + 8], at.z);
    byIntrinsic(canvas[at.xy + 16], at.z);
    byCases(canvas[at.xy + 24], at.z);
    byLoops(canvas[at.xy + 32], at.z);
#ifdef KEEPS
    KEEPS(canvas[at.yx], at.z);
#endif
}
