// Enums count on from the last value, convert to numbers, and keep their type in arithmetic.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 4
// expect: 5 6 4 1 2 20 8 7
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

enum Flags { None, First, Third = 4, Next };
enum class Size : uint64_t { Small = 1, Large = Small + 1 };
struct Shape { enum Kind { Round = 7 }; Kind kind; };

int which(Flags flags) { return 1; }
int which(int number) { return 2; }

[numthreads(1, 1, 1)]
void main() {
    Flags flags = First | (Flags)In[0];
    Out[0] = flags;
    Out[1] = Next + 1;
    flags &= ~First;
    Out[2] = flags;
    Out[3] = which(flags);
    Out[4] = which(flags + 1);
    switch ((Size)(In[0] / 2)) {
    case Size::Small: Out[5] = 10; break;
    case Size::Large: Out[5] = 20; break;
    }
    Out[6] = sizeof(Size);
    Shape shape = { Shape::Round };
    Out[7] = shape.kind;
}
