/* A compile with its defaults settled, as a frontend gets it. */
#ifndef SPVB_GLUE_COMPILE_H
#define SPVB_GLUE_COMPILE_H

#include "frontend-glue/context.h"

typedef struct spvb_stage {
    const char *name;
    /* The letters that open an HLSL profile of this stage, or NULL. */
    const char *profile;
    /* A glslang_stage_t. */
    int glslang;
} spvb_stage;

typedef struct spvb_compilation {
    spvb_glue *glue;
    const spvb_shader *source;
    const spvb_source_file *file;
    const spvb_stage *stage;
    const char *entry_point;
    bool is_hlsl;
    /* The target is set, and spelled as spirv-val spells it. */
    spvb_options options;
    /* The files that were included, in the order of their first use. */
    SPVB_ARRAY(const spvb_source_file *) includes;
} spvb_compilation;

/* native.c: spvb's own frontend, which settles its defaults itself. */
spvb_module *spvb_native_compile(spvb_glue *glue, const spvb_shader *shader,
                                 const spvb_options *options);

/* glslang.c: the frontend. An error is recorded on the glue, or sticks to the module. */
spvb_module *spvb_glslang_compile(spvb_compilation *compilation);

#if SPVB_GLUE

/* glslang_includes.c: gives the source with the text of each #include that takes effect in its
 * place, or NULL after an error. Adds to the preamble what the result needs. */
const char *spvb_glslang_splice_includes(spvb_compilation *compilation, glslang_input_t input,
                                         spvb_text *preamble);

/* glslang_messages.c: reports what one of glslang's logs says, in spvb's form. */
void spvb_glslang_report(const spvb_compilation *compilation, const char *log);

#endif
#endif
