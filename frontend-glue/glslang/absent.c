/* Stands in for glslang in a build without the glue, and refuses its work by name. No user's
 * program links this, so the messages speak of the command line's flags. */
#include "frontend-glue/glslang/job.h"
#include "frontend-glue/spirv_tools.h"

spvb_module *spvb_glslang_compile(spvb_glslang_job *job)
{
    spvb_glue_fail(job->glue, SPVB_ERROR_UNAVAILABLE,
                   "%s needs glslang, and this spvb is built without it%s",
                   job->is_hlsl ? "--frontend glslang" : "GLSL",
                   job->is_hlsl ? "" : "; for HLSL, give -T PROFILE");
    return NULL;
}

void spvb_glue_leave_glslang(spvb_glue *glue)
{
    (void)glue;
}

static void describe_tools(spvb_glue *glue, spvb_text *lines)
{
    const char *problem = spvb_glue_why_tools_are_missing(glue);
    const char *path = spvb_dependency_path(&glue->arena, SPVB_DEPENDENCY_TOOLS);

    spvb_text_print(&glue->arena, lines, "built without glslang: does not compile GLSL\n");
    if (problem) {
        spvb_text_print(&glue->arena, lines,
                        "no SPIRV-Tools, so it does not validate, disassemble or run goldens: %s\n",
                        problem);
    } else {
        spvb_text_print(&glue->arena, lines, "SPIRV-Tools %s, from %s\n",
                        glue->tools.SoftwareVersionString(), path ? path : "a file that is gone");
    }
}

spvb_status spvb_glue_versions(spvb_glue *glue, const char **text)
{
    spvb_text lines = {0};

    if (spvb_glue_begin(glue)) {
        describe_tools(glue, &lines);
    }
    *text = spvb_text_string(&lines);
    return spvb_glue_status(glue);
}
