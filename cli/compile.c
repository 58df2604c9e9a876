/* spvb compile: GLSL and HLSL to SPIR-V. */
#include "cli/batch/batch.h"

static int run(const invocation *call)
{
    return run_batch(call, SPVB_FOR_COMPILE, classify_source);
}

const command compile_command = {
    .id = SPVB_FOR_COMPILE,
    .name = "compile",
    .operands = "IN... -o OUT [OPTIONS]",
    .summary = "compile GLSL or HLSL to SPIR-V",
    .details =
        "Compiles, postprocesses and validates each shader. -T or a name that ends in .hlsl\n"
        "means HLSL, and anything else GLSL. The default target is vulkan1.0. With several\n"
        "inputs OUT is a folder, in which sky.frag becomes sky.frag.spv. IN may be - for\n"
        "standard input. An OUT that ends in .spvasm gets assembly.\n",
    .run = run,
};
