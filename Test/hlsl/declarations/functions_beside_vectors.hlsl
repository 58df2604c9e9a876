// A vector argument brings in the global overloads, which DXC refuses to weigh against an equal one.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 2 3 5 1
[[vk::binding(0)]] RWStructuredBuffer<int> Out;

int pick(float2) { return 2; }
int twin(float2) { return 4; }
int early(int2) { return 1; }
template <class T> int relay(T t) { return early(float2(t, t)); }
int early(float2) { return 6; }

namespace inner {
int pick(int2) { return 3; }
int twin(float2) { return 5; }

void run() {
    Out[0] = pick(float2(1, 1));
    Out[1] = (pick)(float2(1, 1));
    Out[2] = twin(float2(1, 1));
    Out[3] = relay(1.0f);
}
}

[numthreads(1, 1, 1)]
void main() { inner::run(); }
