// A resource that is copied and passed, but never used, is left out even without the optimizer. So
// are the counter and the 64-bit view of a buffer that does not use its own.
// args: -T cs_6_6 --target-env vulkan1.2
// args(plain):
// args(reflect): -fspv-reflect
// args(preserved): -fspv-preserve-bindings
// golden: none
// forbid(plain, reflect): %Unused\w* = OpVariable
// count(preserved): 3 %Unused\w* = OpVariable
// count(plain, reflect): 1 %counter_var\w* = OpVariable
// count(plain, reflect): 1 %\w*_64 = OpVariable
// forbid(plain, reflect): Sampled1D
Texture1D UnusedTexture;
SamplerState UnusedSampler;
StructuredBuffer<uint> UnusedBuffer;
RWStructuredBuffer<uint> Counted, Uncounted;
RWByteAddressBuffer Wide, Narrow;

struct Bundle {
    StructuredBuffer<uint> buffer;
    uint value;
};

uint value_of(Texture1D texture, Bundle bundle) { return bundle.value; }
uint count(RWStructuredBuffer<uint> buffer) { return buffer.IncrementCounter(); }
void put(RWStructuredBuffer<uint> buffer, uint value) { buffer[0] = value; }
void add(RWByteAddressBuffer bytes) { bytes.InterlockedAdd64(0, 1); }
void store(RWByteAddressBuffer bytes) { bytes.Store(0, 1); }

[numthreads(1, 1, 1)]
void main() {
    SamplerState copy = UnusedSampler;
    Bundle bundle = {UnusedBuffer, count(Counted)};
    put(Uncounted, value_of(UnusedTexture, bundle));
    add(Wide);
    store(Narrow);
}
