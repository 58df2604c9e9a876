// The default of a specialization constant decides no branch, index, length or identity.
// args: --target-env vulkan1.1 -O
// count: 4 SpecId
// count: 1 OpSwitch
// count: 1 OpLoopMerge
// count: 1 OpIMul
// require: OpBranchConditional %is_on
// require: OpVariable .* Function
// golden: none
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(constant_id = 0) const bool is_on = false;
layout(constant_id = 1) const int one = 1;
layout(constant_id = 2) const int count = 2;
layout(constant_id = 3) const int unused = 0;
layout(binding = 0) buffer OutBlock { int Out[]; };
void main() {
    int items[count];
    [[unroll]] for (int i = 0; i < count; i++) items[i] = Out[i];
    if (is_on) Out[0] = items[one];
    switch (one) { case 1: Out[1] = Out[2] * one; }
}
