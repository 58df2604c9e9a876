// args: -T cs_6_0
// reject:
struct Box { int x; };
enum class Side { Left, Right };

[numthreads(1, 1, 1)]
void main() {
    float3 v = 1;
    float2x3 m = 1;
    float3x2 n = 1;
    Box box = { 1 };
    bool flag = true;
    v << 1;
    ~v;
    m * n;
    box + box;
    Side::Left + 1;
    flag++;
    v > 0 && flag;
    v > 0 ? 1 : 2;
    flag ? box : 1;
    if (v) {}
    missing + 1 * box.x;
}
