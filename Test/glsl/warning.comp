// A warning is part of the result, and does not stop the compile.
#version 450
#extension GL_SPVB_no_such_extension : enable

void main() {}
