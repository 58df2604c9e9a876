// The fields of an anonymous struct are those of the struct around it.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 0 1 2 3 -4
// expect: 6 3 4 12 9
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] RWStructuredBuffer<int> In;

struct Item {
    int head;
    struct { int low; struct { int high; }; };
    int sum() { return head + low + high; }
};
struct Derived : Item {};
template <class T> struct Box { struct { T value; }; T get() { return value; } };

[numthreads(1, 1, 1)]
void main() {
    Item item = {In[1], 2, 3};
    Derived derived = (Derived)4;
    Box<int> box;
    box.value = 9;
    Out[0] = item.sum();
    Out[1] = item.high;
    Out[2] = derived.low;
    Out[3] = sizeof(Item);
    Out[4] = box.get();
}
