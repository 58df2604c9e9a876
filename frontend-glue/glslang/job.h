/* One shader for glslang, with its stage, target and entry point chosen. */
#ifndef SPVB_GLUE_GLSLANG_JOB_H
#define SPVB_GLUE_GLSLANG_JOB_H

#include "flags/values.h"
#include "frontend-glue/context.h"

typedef struct spvb_stage {
    const char *name;
    /* The letters that open an HLSL profile of this stage, or NULL. */
    const char *profile;
    /* A glslang_stage_t. */
    int glslang;
} spvb_stage;

typedef struct spvb_glslang_job {
    spvb_glue *glue;
    const spvb_shader *shader;
    const spvb_source_file *file;
    const spvb_stage *stage;
    const char *entry_point;
    bool is_hlsl;
    /* What the shader's `hlsl_flags` say of warnings, errors and debug info. */
    hlsl_options flags;
    bool has_debug_info;
    /* If not NULL, it gets the preprocessed text, and there is no module. */
    const char **preprocessed;
    /* The target is set, and spelled as spirv-val spells it. */
    spvb_options options;
    /* The files that were included, in the order of their first use. */
    SPVB_ARRAY(const spvb_source_file *) includes;
} spvb_glslang_job;

/* job.c: makes a job and runs it. The shader must have a `read_include`. An error is recorded on
 * the glue or on the module. */
spvb_module *spvb_glslang_run(spvb_glue *glue, const spvb_shader *shader,
                              const spvb_options *options, bool is_hlsl, const char **preprocessed);

/* compile.c, or absent.c */
spvb_module *spvb_glslang_compile(spvb_glslang_job *job);

#if SPVB_GLUE

/* libraries.c */
bool spvb_glue_load_glslang(spvb_glue *glue);

#define SPVB_INCLUDE_EXTENSION "#extension GL_GOOGLE_include_directive : enable\n"

/* includes.c: gives the source with the text of each #include that takes effect in its
 * place, or NULL after an error. Adds to the preamble what the result needs. */
const char *spvb_glslang_splice_includes(spvb_glslang_job *job, glslang_input_t input,
                                         spvb_text *preamble);

/* log.c: reports what one of glslang's logs says, in spvb's form. */
void spvb_glslang_report(const spvb_glslang_job *job, const char *log);

#endif
#endif
