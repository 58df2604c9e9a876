/* What a module's words ask of the optimizer. */
#ifndef SPVB_GLUE_TRAITS_H
#define SPVB_GLUE_TRAITS_H

#include "frontend-glue/context.h"

typedef struct spvb_module_traits {
    bool is_foreign_hlsl;
    bool wants_legalization;
    bool needs_legalization;
    bool preserves_bindings;
    bool preserves_interface;
    bool wants_vulkan_model;
    /* The validator lets these pass for some targets, but no driver takes them. */
    bool has_resource_variables;
    spvb_string_array passes; /* Those that DXC's flags ask for. */
} spvb_module_traits;

spvb_module_traits spvb_glue_find_traits(spvb_glue *glue, spvb_words words);

/* Whether an instruction declares a resource type, or a type that holds or points to one of
 * `resources`. */
bool spvb_glue_declares_resource(const spvb_map *resources, const uint32_t *instruction);

#endif
