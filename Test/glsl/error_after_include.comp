// Lines count on rightly after an include.
// reject:
#version 450
#include "include/buffers.glsl"

void main() {
	results[0] = /* größer */ valeus[0];
}
