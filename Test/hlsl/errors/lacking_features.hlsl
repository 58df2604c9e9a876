// args: -T ps_6_8
// reject:
namespace nowhere = missing;
template <typename T> T same(T x) { return x; }
template int same(float);
struct Tracer { RayQuery<0> query; };
Tracer tracer;
FeedbackTexture2D feedback;

float4 main() : SV_Target {
    dx::HitObject hit;
    abort();
    return GetRenderTargetSampleCount() + std::is_same<int>::value;
}
