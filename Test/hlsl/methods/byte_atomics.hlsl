// The operand's sign decides how a minimum or a maximum compares.
// args: -T cs_6_6 --target-env vulkan1.1
// input: 5 -3
// expect: -3 5 -3 12 5 9 1.5f 2.5f
[[vk::binding(0)]] RWByteAddressBuffer Out;
[[vk::binding(1)]] ByteAddressBuffer In;

[numthreads(1, 1, 1)]
void main() {
    uint before;
    float old;
    Out.Store4(0, In.Load(0));
    Out.InterlockedMin(0, In.Load<int>(4));
    Out.InterlockedMin(4, In.Load(4));
    Out.InterlockedMax(8, In.Load(4));
    Out.InterlockedAdd(12, 7, before);
    Out.Store2(16, before);
    Out.InterlockedCompareStore(16, 4, 8);
    Out.InterlockedCompareExchange(20, 5, 9, before);
    Out.Store(24, 2.5);
    Out.InterlockedExchangeFloat(24, 1.5, old);
    Out.Store(28, old);
}
