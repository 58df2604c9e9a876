// A static member may have its struct's type, and a temporary passes over an 'out' overload.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 4 1 3
[[vk::binding(0)]] RWStructuredBuffer<int> Out;

struct Missing;
struct Point {
    int x;
    static const Point four;
    static Missing unused;
};
const Point Point::four = {4};

int take(float) { return 1; }
int take(out int x) { x = 0; return 2; }
int static inline three() { return 3; }

[numthreads(1, 1, 1)]
void main() {
    Out[0] = Point::four.x;
    Out[1] = take(1);
    Out[2] = three();
}
