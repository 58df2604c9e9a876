/* spvb postprocess: relaxed SPIR-V, as a binary or as assembly, to legal SPIR-V. */
#include "cli/batch/batch.h"

#include "platform/path.h"

static spvb_input_kind classify(const char *path)
{
    return spvb_path_has_suffix(path, ".spvasm") ? SPVB_INPUT_ASSEMBLY : SPVB_INPUT_BINARY;
}

static int run(const invocation *call)
{
    return run_batch(call, SPVB_FOR_POSTPROCESS, classify);
}

const command postprocess_command = {
    .id = SPVB_FOR_POSTPROCESS,
    .name = "postprocess",
    .operands = "IN... -o OUT [OPTIONS]",
    .summary = "make a SPIR-V module legal for its target",
    .details =
        "Postprocesses and validates each module. A name that ends in .spvasm means assembly,\n"
        "and anything else a binary. The default target is the module's own SPIR-V version.\n"
        "-O or -Os also optimizes it. With several inputs OUT is a folder. IN may be - for\n"
        "standard input. An OUT that ends in .spvasm gets assembly.\n",
    .run = run,
};
