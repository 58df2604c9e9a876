// OpKill may not stand in a continue construct, so the function that has it is not inlined there.
// args: --target-env vulkan1.1 -O
// count: 1 OpFunctionCall
// golden: none
#version 450
layout(location = 0) in float limit;
layout(location = 0) out float color;
float checked(float x) { if (x > 9) discard; return x; }
float next(float x) { return checked(x + 1); }
void main() { for (float x = 0; x < limit; x = next(x)) color = x; }
