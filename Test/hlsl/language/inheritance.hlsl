// Fields and methods of bases, hidden names, and a derived struct where its base is wanted.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 1 2 3
// expect: 1 13 3 11 5 42 1 2 9
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

struct Base {
    int id;
    static const int answer = 42;
    int describe() { return id; }
    void grow() { id += 10; }
    int access() { return 1; }
    int access() const { return 2; }
};
struct Middle : Base { int extra; };
struct Leaf : Middle {
    int id;
    int describe() { return Base::describe() + this.extra; }
    static int triple(int x) { return 3 * x; }
};

void reset(inout Base base) { base.id = 5; }

[numthreads(1, 1, 1)]
void main() {
    Leaf leaf = { In[0], In[1], In[2] };
    Base sliced = leaf;
    const Base fixed = leaf;
    leaf.grow();
    Out[0] = sliced.id;
    Out[1] = leaf.describe();
    Out[2] = leaf.id;
    Out[3] = leaf.Base::id;
    reset(leaf);
    Out[4] = ((Base)leaf).id;
    Out[5] = leaf.answer;
    Out[6] = sliced.access();
    Out[7] = fixed.access();
    Out[8] = Leaf::triple(leaf.id);
}
