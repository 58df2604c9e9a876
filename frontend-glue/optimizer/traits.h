/* What a module's words tell of their need for legalization. */
#ifndef SPVB_GLUE_OPTIMIZER_TRAITS_H
#define SPVB_GLUE_OPTIMIZER_TRAITS_H

#include "frontend-glue/context.h"

typedef struct spvb_module_traits {
    /* Made from HLSL, by spvb's frontend or by another tool. */
    bool is_own_hlsl;
    bool is_foreign_hlsl;
    /* A local variable holds a texture or a sampler. The validator lets that pass for some targets,
     * but no driver takes it. */
    bool has_resource_variables;
} spvb_module_traits;

spvb_module_traits spvb_glue_find_traits(spvb_glue *glue, spvb_words words);

#endif
