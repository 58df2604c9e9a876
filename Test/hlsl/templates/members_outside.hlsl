// Members and templates that are declared first, and defined elsewhere or later.
// args: -T cs_6_6 --target-env vulkan1.2
// input: 5
// expect: 15 -1 8 6 25 42
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
[[vk::binding(1)]] StructuredBuffer<int> In;

template <typename T> struct Box {
    T value;
    static const T bonus;
    T scaled(T factor);
    template <typename U> U as();
};
template <typename Element> const Element Box<Element>::bonus = 8;
template <typename Element> Element Box<Element>::scaled(Element by) { return value * by; }
template <typename T> template <typename U> U Box<T>::as() { return (U)value + 1; }
template <> uint Box<uint>::scaled(uint by) { return -1; }

template <typename T> T square(T x);
int early() { return square(In[0]); }
template <typename Number> Number square(Number n) { return n * n; }

namespace outer::inner { struct Plain { int answer(); }; }
int outer::inner::Plain::answer() { return 42; }

[numthreads(1, 1, 1)]
void main()
{
    Box<int> box = {In[0]};
    Box<uint> other = {1};
    outer::inner::Plain plain;
    Out[0] = box.scaled(3);
    Out[1] = other.scaled(3);
    Out[2] = Box<int>::bonus;
    Out[3] = box.as<float>();
    Out[4] = early();
    Out[5] = plain.answer();
}
