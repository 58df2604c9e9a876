/* What the users of SPIRV-Tools share. */
#ifndef SPVB_GLUE_SPIRV_TOOLS_H
#define SPVB_GLUE_SPIRV_TOOLS_H

#include "frontend-glue/context.h"
#include "platform/dependencies.h"
#include "platform/library.h"

/* libraries.c */

/* Fills a part of the glue. `need` and `work` open the message for a library that is missing. */
bool spvb_glue_load(spvb_glue *glue, const char *need, spvb_dependency library,
                    spvb_library_imports imports);
bool spvb_glue_load_tools(spvb_glue *glue, const char *work);
bool spvb_glue_load_optimizer(spvb_glue *glue);

/* assembly.c: the caller destroys the binary. */
spv_binary spvb_glue_text_to_binary(spvb_glue *glue, const spvb_source_file *file);

/* validate.c */

/* Loads SPIRV-Tools and gives its value for a target. */
bool spvb_glue_tools_target(spvb_glue *glue, const char *target_env, spv_target_env *target);

/* Whether the words are valid for a device with the common features. Records why they are not. */
bool spvb_glue_check(spvb_glue *glue, spv_target_env target, spvb_words words);

/* Records why SPIRV-Tools turned words down: `status`, unless it is too old to read them. */
void spvb_glue_explain(spvb_glue *glue, spvb_status status, spv_diagnostic diagnostic);

#endif
