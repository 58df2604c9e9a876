// args: -T cs_6_0 --target-env vulkan1.1
// reject: 5:\d+: error: this is not the same kind of declaration as the template 'traits'

template <typename T> static const int traits = 1;
template <typename T> struct traits<vector<T, 2> > {};

[numthreads(1, 1, 1)]
void main() {
    traits<float2>;
}
