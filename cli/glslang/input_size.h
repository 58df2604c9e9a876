/* How much glslang's program is going to read, which decides its cap. */
#ifndef SPVB_CLI_GLSLANG_INPUT_SIZE_H
#define SPVB_CLI_GLSLANG_INPUT_SIZE_H

#include "cli/glslang/request.h"

/* The bytes of the inputs and of the files that they may include, each counted once. */
size_t estimate_input_size(spvb_arena *arena, const glslang_request *request);

#endif
