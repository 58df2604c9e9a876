// Bit-fields that share a word share a stage variable.
// args: -T vs_6_0
// require: OpDecorate %in_var_DATA1 Location 1
// count: 4 OpDecorate \S+ Location
// count: 2 OpStore
struct Packed {
    uint layer : 4;
    uint kind : 4;
    float depth;
};

Packed main(Packed given : DATA) : RESULT {
    Packed result = {given.kind, given.layer, given.depth};
    return result;
}
