/* One request on its way through the steps. pipeline.c has their order. */
#ifndef SPVB_GLUE_COMPILATION_H
#define SPVB_GLUE_COMPILATION_H

#include "frontend-glue/optimizer/optimizer.h"

typedef struct spvb_compilation {
    spvb_glue *glue;
    /* A copy of the request, which `hlsl_flags` may change. Its shader has the include callbacks of
     * inputs.c, and `given` is the shader as the caller gave it. */
    spvb_flag_values values;
    spvb_shader given;
    spvb_step step;
    spvb_step last_step;

    /* The HLSL frontend, kept while a later error may need its source. `relayed_` counts how much
     * of its messages the glue has copied. */
    spvb_hlsl_result *hlsl;
    size_t relayed_diagnostics;
    size_t relayed_characters;
    /* The input, if it is assembly. */
    const spvb_source_file *assembly;
    bool is_glsl;
    bool is_glslang_hlsl;
    bool optimizer_postprocesses;
    hlsl_plan plan;

    /* What the steps make. Only the module has to be destroyed. */
    spvb_string_array files;
    spvb_module *module;
    spvb_words words;
    const char *text;
    const char *report;
} spvb_compilation;

/* pipeline.c */

/* Starts a public call. After it, whether it succeeded or not, call spvb_compilation_end. */
bool spvb_compilation_begin(spvb_compilation *compilation, spvb_glue *glue,
                            const spvb_request *request);

/* Runs the steps from `first` to `last` that the request needs, up to the first error. */
void spvb_compilation_run(spvb_compilation *compilation, spvb_step first, spvb_step last);

void spvb_compilation_end(spvb_compilation *compilation);

/* inputs.c */

/* Routes the shader's includes through the compilation, which lists them. */
void spvb_compilation_watch_includes(spvb_compilation *compilation);
void spvb_compilation_read_input(spvb_compilation *compilation);

/* frontends.c */

/* Makes the module, or the preprocessed text. */
void spvb_compilation_run_frontend(spvb_compilation *compilation);

/* Records an error at a position of the module, in the way that suits its frontend. */
void spvb_compilation_report(spvb_compilation *compilation, spvb_status status,
                             spvb_position position, const char *message);
void spvb_compilation_report_module_error(spvb_compilation *compilation);
void spvb_compilation_refuse_misalignment(spvb_compilation *compilation);

/* blame.c: after a failure of a later step than the frontend. */
void spvb_compilation_blame_glslang(spvb_compilation *compilation);

#endif
