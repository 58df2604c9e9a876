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

spvb_invalid spvb_glue_find_invalid(spvb_glue *glue, const char *target_env, spvb_words words)
{
    spvb_glue_run_validator(glue, target_env, words);
    return (spvb_invalid){0};
}

/* There is no telling, and legalization does no harm. */
bool spvb_glue_is_legal(spvb_glue *glue, const char *target_env, spvb_words words)
{
    (void)glue;
    (void)target_env;
    (void)words;
    return false;
}

void spvb_glue_check_legalizable(spvb_glue *glue, const char *target_env, spvb_words words)
{
    spvb_glue_run_validator(glue, target_env, words);
}

void spvb_glue_run_spirv_opt(spvb_glue *glue, const char *target_env, const hlsl_plan *plan,
                             spvb_words *words)
{
    (void)target_env;
    (void)words;
    (void)plan;
    refuse(glue, "-Oconfig", "SPIRV-Tools", "");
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
