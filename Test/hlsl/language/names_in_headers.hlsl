// A variable in the header of a statement hides a type only within that statement.
// args: -T cs_6_0 --target-env vulkan1.1
// expect: 0 1 7 -1 -2
[[vk::binding(0)]] RWStructuredBuffer<int> Out;
typedef int Index;
typedef int Count;

[numthreads(1, 1, 1)]
void main() {
    for (int Index = 0; Index < 2; Index++) Out[Index] = Index;
    if (int Count = 7) Out[2] = Count;
    Out[3] = (Index)-1.5;
    Out[4] = (Count)-2.5;
}
