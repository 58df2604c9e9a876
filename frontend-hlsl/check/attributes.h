/* Checked attributes, such as [numthreads] and [[vk::binding]]. check/attribute_table.c lists where
 * each may stand and what it takes. */
#ifndef SPVB_HLSL_CHECK_ATTRIBUTES_H
#define SPVB_HLSL_CHECK_ATTRIBUTES_H

#include "frontend-hlsl/check/types.h"

typedef enum hlsl_attribute_kind {
    /* Of statements. */
    HLSL_ATTRIBUTE_BRANCH,
    HLSL_ATTRIBUTE_FLATTEN,
    HLSL_ATTRIBUTE_LOOP,
    HLSL_ATTRIBUTE_UNROLL,
    HLSL_ATTRIBUTE_IGNORED, /* It means nothing in SPIR-V, and DXC drops it in silence too. */

    /* Of functions. */
    HLSL_ATTRIBUTE_DOMAIN,
    HLSL_ATTRIBUTE_EARLY_DEPTH_STENCIL,
    HLSL_ATTRIBUTE_INSTANCE,
    HLSL_ATTRIBUTE_MAX_VERTEX_COUNT,
    HLSL_ATTRIBUTE_NO_INLINE,
    HLSL_ATTRIBUTE_NUM_THREADS,
    HLSL_ATTRIBUTE_OF_NODE, /* Any that is for a node of a work graph, such as [NodeLaunch]. */
    HLSL_ATTRIBUTE_OUTPUT_CONTROL_POINTS,
    HLSL_ATTRIBUTE_OUTPUT_TOPOLOGY,
    HLSL_ATTRIBUTE_PARTITIONING,
    HLSL_ATTRIBUTE_PATCH_CONSTANT_FUNCTION,
    HLSL_ATTRIBUTE_SHADER,
    HLSL_ATTRIBUTE_WAVE_OPS_INCLUDE_HELPER_LANES,
    HLSL_ATTRIBUTE_WAVE_SIZE,
    HLSL_ATTRIBUTE_DEPTH_UNCHANGED,
    HLSL_ATTRIBUTE_EARLY_AND_LATE_TESTS,
    HLSL_ATTRIBUTE_POST_DEPTH_COVERAGE,
    HLSL_ATTRIBUTE_STENCIL_GREATER_EQUAL_BACK,
    HLSL_ATTRIBUTE_STENCIL_GREATER_EQUAL_FRONT,
    HLSL_ATTRIBUTE_STENCIL_LESS_EQUAL_BACK,
    HLSL_ATTRIBUTE_STENCIL_LESS_EQUAL_FRONT,
    HLSL_ATTRIBUTE_STENCIL_UNCHANGED_BACK,
    HLSL_ATTRIBUTE_STENCIL_UNCHANGED_FRONT,

    /* Of resources and their members. */
    HLSL_ATTRIBUTE_BINDING,
    HLSL_ATTRIBUTE_COMBINED_IMAGE_SAMPLER,
    HLSL_ATTRIBUTE_CONSTANT_ID,
    HLSL_ATTRIBUTE_COUNTER_BINDING,
    HLSL_ATTRIBUTE_IMAGE_FORMAT,
    HLSL_ATTRIBUTE_INPUT_ATTACHMENT_INDEX,
    HLSL_ATTRIBUTE_OFFSET,
    HLSL_ATTRIBUTE_PUSH_CONSTANT,
    HLSL_ATTRIBUTE_SHADER_RECORD,

    /* Of stage variables. One that stands before a function is its result's. */
    HLSL_ATTRIBUTE_BUILTIN,
    HLSL_ATTRIBUTE_INDEX,
    HLSL_ATTRIBUTE_LOCATION,

    /* Of buffer pointers and inline SPIR-V. */
    HLSL_ATTRIBUTE_ALIASED_POINTER,
    HLSL_ATTRIBUTE_BUILTIN_INPUT,
    HLSL_ATTRIBUTE_BUILTIN_OUTPUT,
    HLSL_ATTRIBUTE_CAPABILITY,
    HLSL_ATTRIBUTE_DECORATE,
    HLSL_ATTRIBUTE_DECORATE_ID,
    HLSL_ATTRIBUTE_DECORATE_STRING,
    HLSL_ATTRIBUTE_EXECUTION_MODE,
    HLSL_ATTRIBUTE_EXTENSION,
    HLSL_ATTRIBUTE_INSTRUCTION,
    HLSL_ATTRIBUTE_LITERAL,
    HLSL_ATTRIBUTE_REFERENCE,
    HLSL_ATTRIBUTE_STORAGE_CLASS,
    HLSL_ATTRIBUTE_TYPE_DEFINITION,
} hlsl_attribute_kind;

typedef struct hlsl_attribute {
    const struct hlsl_attribute *next;
    hlsl_attribute_kind kind;
    hlsl_span span;
    uint32_t count;
    hlsl_expression **arguments; /* Each is a constant or a string, unless the table allows more. */
} hlsl_attribute;

/* The first of a kind in a list, which is the one that was written last, or NULL. */
static inline const hlsl_attribute *spvb_hlsl_find_attribute(const hlsl_attribute *list,
                                                             hlsl_attribute_kind kind)
{
    while (list && list->kind != kind) {
        list = list->next;
    }
    return list;
}

/* The first vk::ext_decorate that gives this SpvDecoration, or NULL. */
const hlsl_attribute *spvb_hlsl_find_decoration(const hlsl_attribute *list, uint32_t decoration);

/* `otherwise` if `attribute` is NULL, or that argument is absent or a specialization constant. */
uint32_t spvb_hlsl_attribute_number(const hlsl_attribute *attribute, uint32_t index,
                                    uint32_t otherwise);
const char *spvb_hlsl_attribute_string(const hlsl_attribute *attribute, uint32_t index);

#endif
