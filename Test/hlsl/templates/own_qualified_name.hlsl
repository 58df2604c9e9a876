// A template's definition may name the template with its namespace.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 3 6
[[vk::binding(0)]] RWStructuredBuffer<int> Out;

namespace boxes {
template <typename T> struct Box {
    T value;

    static boxes::Box<T> three() {
        boxes::Box<T> made = (boxes::Box<T>)3;
        return made;
    }
};

template <int N> int sum() { return N + boxes::sum<N - 1>(); }
template <> int sum<0>() { return 0; }
}

[numthreads(1, 1, 1)]
void main() {
    Out[0] = boxes::Box<int>::three().value;
    Out[1] = boxes::sum<3>();
}
