#ifndef BUFFERS_GLSL
#define BUFFERS_GLSL
layout(set = 0, binding = 0) buffer Results { int results[]; };
layout(set = 0, binding = 1) readonly buffer Values { int values[]; };
#endif
