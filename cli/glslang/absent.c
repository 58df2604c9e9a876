/* Stands in for the command that a build without the glue leaves out. */
#include "cli/command.h"

static int refuse_glslang(const invocation *call)
{
    (void)call;
    return complain(EXIT_REFUSED,
                    "'spvb glslang' needs glslang, and this spvb is built without it");
}

const command glslang_command = {
    .id = SPVB_FOR_GLSLANG,
    .name = "glslang",
    .operands = "ARGS...",
    .summary = "not in this build: it needs glslang",
    .details = "This spvb is built without glslang, and refuses to run this command.\n",
    .run = refuse_glslang,
};
