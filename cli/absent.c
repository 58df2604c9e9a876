/* Stands in for the commands that a build without the glue leaves out. */
#include "cli/command.h"

static int refuse(const char *name, const char *library)
{
    return complain(EXIT_REFUSED, "'spvb %s' needs %s, and this spvb is built without it", name,
                    library);
}

static int refuse_glslang(const invocation *call)
{
    (void)call;
    return refuse("glslang", "glslang");
}

static int refuse_golden(const invocation *call)
{
    (void)call;
    return refuse("golden", "SPIRV-Tools");
}

const command glslang_command = {
    .id = SPVB_FOR_GLSLANG,
    .name = "glslang",
    .operands = "ARGS...",
    .summary = "not in this build: it needs glslang",
    .details = "This spvb is built without glslang, and refuses to run this command.\n",
    .run = refuse_glslang,
};

const command golden_command = {
    .id = SPVB_FOR_GOLDEN,
    .name = "golden",
    .operands = "DIR",
    .summary = "not in this build: it needs SPIRV-Tools",
    .details = "This spvb is built without SPIRV-Tools, and refuses to run this command.\n",
    .run = refuse_golden,
};
