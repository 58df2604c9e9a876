// args: -T cs_6_0
// reject:
struct Box { int get() { return 1; } };
int one(int x, int y = 0) { return x; }
void give(out int x) { x = 1; }
int either(int x, float y) { return 1; }
int either(float x, int y) { return 2; }
template <typename T> T same(T a, T b) { return a.missing; }

[numthreads(1, 1, 1)]
void main() {
    Box box;
    int i = 0;
    one();
    one(box);
    give(1);
    either(i, i);
    either(box, i);
    same(i, box);
    same(box, box);
    Box::get();
    i(1);
    i = one;
    onee(1);
}
