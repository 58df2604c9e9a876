/* What the users of SPIRV-Tools share. Only a build with the libraries has this. */
#ifndef SPVB_GLUE_SPIRV_TOOLS_H
#define SPVB_GLUE_SPIRV_TOOLS_H

#include "frontend-glue/context.h"

/* Bits for `features`: what a device may allow beyond Vulkan 1.0. */
enum {
    SPVB_RELAXED_LAYOUT = 1 << 0,
    SPVB_SCALAR_LAYOUT = 1 << 1,
    SPVB_ANY_LAYOUT = SPVB_RELAXED_LAYOUT | SPVB_SCALAR_LAYOUT,
    SPVB_VARIABLE_TEXEL_OFFSETS = 1 << 2,
};

/* libraries.c */

bool spvb_glue_load_tools(spvb_glue *glue);
bool spvb_glue_load_optimizer(spvb_glue *glue);

/* assembly.c: the caller destroys the binary. */
spv_binary spvb_glue_text_to_binary(spvb_glue *glue, const spvb_source_file *file);

/* validate.c */

/* Loads SPIRV-Tools and gives its value for a target. */
bool spvb_glue_tools_target(spvb_glue *glue, const char *target_env, spv_target_env *target);

/* Whether the words are valid for a device with these features. Records no error. */
bool spvb_glue_is_valid(const spvb_glue *glue, spv_target_env target, spvb_words words,
                        unsigned features);

/* Whether they are valid for a device with all of them. Records why not. */
bool spvb_glue_check(spvb_glue *glue, spv_target_env target, spvb_words words);

/* Records why SPIRV-Tools turned words down: `status`, unless it is too old to read them. */
void spvb_glue_explain(spvb_glue *glue, spvb_status status, spv_diagnostic diagnostic);

#endif
