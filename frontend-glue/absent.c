/* Stands in for glslang and SPIRV-Tools in a build without them, and refuses their work by name.
 * Only the command line links this, so the messages speak of its flags. */
#include "frontend-glue/glslang/job.h"
#include "frontend-glue/optimizer/optimizer.h"

static void refuse(spvb_glue *glue, const char *work, const char *library, const char *advice)
{
    spvb_glue_fail(glue, SPVB_ERROR_UNAVAILABLE, "%s needs %s, and this spvb is built without it%s",
                   work, library, advice);
}

spvb_module *spvb_glslang_compile(spvb_glslang_job *job)
{
    if (job->is_hlsl) {
        refuse(job->glue, "--frontend glslang", "glslang", "");
    } else {
        refuse(job->glue, "GLSL", "glslang", "; for HLSL, give -T PROFILE");
    }
    return NULL;
}

spvb_module *spvb_glue_run_assembler(spvb_glue *glue, const spvb_source_file *file,
                                     const spvb_options *options)
{
    (void)options;
    spvb_glue_report_in_assembly(glue, file, NULL);
    return NULL;
}

void spvb_glue_report_in_assembly(spvb_glue *glue, const spvb_source_file *file,
                                  const spvb_module *module)
{
    (void)file;
    (void)module;
    refuse(glue, "assembly (.spvasm)", "SPIRV-Tools", "");
}

const char *spvb_glue_run_disassembler(spvb_glue *glue, spvb_words words)
{
    (void)words;
    refuse(glue, "a listing (-Fc)", "SPIRV-Tools", "");
    return "";
}

void spvb_glue_run_validator(spvb_glue *glue, const char *target_env, spvb_words words)
{
    (void)target_env;
    (void)words;
    refuse(glue, "validation", "SPIRV-Tools", "");
}

bool spvb_glue_needs_scalar_layout(const spvb_glue *glue, const char *target_env,
                                   spvb_optimizer_plan plan, spvb_words words, bool relaxes_vectors)
{
    (void)glue;
    (void)target_env;
    (void)plan;
    (void)words;
    (void)relaxes_vectors;
    return true;
}

/* Succeeds only where a build with the optimizer would leave the words as they are. */
spvb_id spvb_glue_run_optimizer(spvb_glue *glue, const char *target_env,
                                const spvb_optimizer_plan *plan, spvb_words *words)
{
    (void)target_env;
    (void)words;
    if (plan->goals) {
        refuse(glue, "optimization (-O, -Os, -O1 to -O3)", "SPIRV-Tools", "; give -Od");
    } else if (plan->legalization) {
        refuse(glue, "the legalization of this shader", "SPIRV-Tools",
               "; make its texel offsets constants");
    } else if (plan->upgrades_memory_model) {
        refuse(glue, "-fspv-use-vulkan-memory-model", "SPIRV-Tools", "");
    } else if (spvb_glue_has_work(plan)) {
        refuse(glue, plan->reduces_loads ? "-fspv-reduce-load-size" : "-Oconfig", "SPIRV-Tools",
               "");
    }
    return SPVB_NO_ID;
}

spvb_status spvb_glue_versions(spvb_glue *glue, const char **text)
{
    spvb_glue_begin(glue);
    *text = "built without glslang and SPIRV-Tools: compiles HLSL and postprocesses binaries, and "
            "does not validate them\n";
    return spvb_glue_status(glue);
}

void spvb_glue_leave_libraries(spvb_glue *glue)
{
    (void)glue;
}
