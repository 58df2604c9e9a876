/* What the glue needs of the frontend beyond <spvb/hlsl.h>. The glue runs the later steps itself,
 * and comes back only to have an error shown in the source. */
#ifndef SPVB_HLSL_DRIVER_H
#define SPVB_HLSL_DRIVER_H

#include "flags/values.h"

#include <spvb/hlsl.h>

#define HLSL_VARIABLE_OFFSET_ERROR                                                                 \
    "the offset of a 'Sample' method is not a constant; mark the loops that compute it [unroll], " \
    "or use Shader Model 6.7"

/* What the source and its flags ask of the steps after postprocess, besides the request's goals.
 * Zeroed, it is nothing. */
typedef struct hlsl_plan {
    /* For spvb_optimize. SPVB_OPTIMIZE_LEGALIZE is there to make texel offsets constants, since one
     * that stays variable needs Vulkan's maintenance8. */
    unsigned goals;
    /* Before Shader Model 6.7, one that stays variable is an error. */
    bool needs_constant_offsets;
    /* Flags of spirv-opt, with commas between them, or NULL. They need SPIRV-Tools. */
    const char *passes;
} hlsl_plan;

/* Whether spvb_optimize has work with these goals. The other bits only say how to do it. */
static inline bool spvb_hlsl_asks_for_optimizer(unsigned goals)
{
    return goals & ~(unsigned)(SPVB_OPTIMIZE_PRESERVE_BINDINGS | SPVB_OPTIMIZE_PRESERVE_INTERFACE);
}

/* Compiles the values' shader, or only preprocesses it if their request says so. The shader's
 * `hlsl_flags` are parsed into the values, whose lists then last as long as the result. The module
 * is not yet postprocessed, and the caller's to destroy. It is NULL after an error. */
spvb_hlsl_result *spvb_hlsl_build(spvb_flag_values *values, spvb_module **module, hlsl_plan *plan);

/* Adds an error to the result, at a position that its module gave. */
void spvb_hlsl_report(spvb_hlsl_result *result, spvb_status status, spvb_position position,
                      const char *message);

/* Adds an error if an explicit offset in the postprocessed module needs `scalarBlockLayout`, and no
 * flag asked for that layout. As in DXC, a buffer that only dead code uses does not count. */
void spvb_hlsl_refuse_misalignment(spvb_hlsl_result *result, spvb_module *module);

/* The first sample whose texel offset is not a constant, or SPVB_NO_ID. */
spvb_id spvb_hlsl_find_variable_offset(spvb_module *module);

#endif
