// args: -T cs_6_0
// reject:
struct Box {
    int width;
    static int get() { return width; }
    void set() const { width = 1; }
};
float Scale;
StructuredBuffer<int> Numbers;

[numthreads(1, 1, 1)]
void main() {
    const int fixed = 1;
    float2 v = 0;
    float2x2 m = 0;
    int list[2];
    Box box;
    v.z;
    v.xg;
    m._m00_11;
    list[2];
    list[v];
    fixed[0];
    box.widht;
    fixed = 2;
    Scale = 2;
    v.xx = 1;
    Numbers[0] = 1;
    v + v = 1;
    this;
}
