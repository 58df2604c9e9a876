// NonUniform reaches the chain, the load and the sampled image behind an inlined parameter.
// args: --target-env vulkan1.2 -O
// count: 6 OpDecorate %\w+ NonUniform
// golden: none
#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(binding=0) uniform texture2D t[]; layout(binding=1) uniform sampler s; layout(binding=2) uniform sampler2D c[];
layout(location=0) flat in int i; layout(location=1) in vec2 uv; layout(location=0) out vec4 o;
vec4 f(sampler2D x) { return texture(x, uv); }
vec4 g(texture2D x) { return texture(sampler2D(x,s), uv); }
void main() { o = f(c[nonuniformEXT(i)]) + g(t[nonuniformEXT(i)]); }
