// An exported function keeps its body, and is optimized.
// args: -T lib_6_3 -fspv-target-env=universal1.5 -O
// require: LinkageAttributes "scaled" Export
// forbid: OpFunctionCall
float factor() { return 3; }
export float scaled(float x) { return x * factor(); }
