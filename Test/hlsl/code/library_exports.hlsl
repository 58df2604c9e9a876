// An export has linkage, and initializes the statics that it needs itself.
// args: -T lib_6_3 --target-env universal1.5
// count: 2 LinkageAttributes "(scaled|twice)" Export
// require: OpStore %factor
cbuffer Settings { float gain; };
static float factor = gain * 2;

export float scaled(float x) { return x * factor; }
export void twice(inout float x) { x = scaled(scaled(x)); }
