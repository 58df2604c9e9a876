// Operators may be members, templates, or free functions in their operands' namespace.
// args: -T cs_6_2 --target-env vulkan1.1
// input: 3 4
// expect: 7 -3 12 6 4 1 34 3
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

namespace money {
struct Coins {
    int count;
    Coins operator+(Coins other) { Coins sum = { count + other.count }; return sum; }
    Coins operator-() { Coins negated = { -count }; return negated; }
    template <typename T> T operator*(T factor) { return count * factor; }
    int operator[](int i) const { return count + i; }
    int operator()(int tens = 10) { return count * tens + 4; }
};

int operator*(int factor, Coins coins) { return factor * coins.count; }
bool operator<(Coins a, Coins b) { return a.count < b.count; }
}

enum class Access { Read = 1, Write = 2 };
Access operator|(Access a, Access b) { return (Access)((int)a | (int)b); }

[numthreads(1, 1, 1)]
void main() {
    money::Coins a = { In[0] }, b = { In[1] };
    Out[0] = (a + b).count;
    Out[1] = (-a).count;
    Out[2] = (a * int2(1, 4)).y;
    Out[3] = 2 * a;
    Out[4] = a[1];
    Out[5] = a < b;
    Out[6] = a();
    Out[7] = (int)(Access::Read | Access::Write);
}
