/* What the glue needs of the frontend beyond <spvb/hlsl.h>. The glue runs the later steps itself,
 * and comes back only to have an error shown in the source. */
#ifndef SPVB_HLSL_DRIVER_H
#define SPVB_HLSL_DRIVER_H

#include "flags/values.h"

#include <spvb/hlsl.h>

/* Whether SPIRV-Tools' legalization has work to do: to make texel offsets constants, by inlining
 * and unrolling. */
typedef enum hlsl_legalization {
    HLSL_LEGALIZATION_NONE,
    /* An offset that stays variable needs Vulkan's maintenance8. */
    HLSL_LEGALIZATION_WANTED,
    /* Before Shader Model 6.7, one that stays variable is an error. */
    HLSL_LEGALIZATION_NEEDED,
} hlsl_legalization;

/* What the frontend made, and what it leaves to later steps. */
typedef struct hlsl_handover {
    /* Not yet postprocessed, and the caller's to destroy. NULL after an error. */
    spvb_module *module;
    hlsl_legalization legalization;
    /* An explicit offset needs `scalarBlockLayout`, and no flag asked for that layout. As in DXC,
     * that is no error if only dead code uses the buffer. */
    bool has_misaligned_offset;
    /* The flags allow what VK_KHR_relaxed_block_layout does. */
    bool relaxes_vectors;
} hlsl_handover;

/* Compiles the values' shader, or only preprocesses it if their request says so. The shader's
 * `hlsl_flags` are parsed into the values, whose lists then last as long as the result. */
spvb_hlsl_result *spvb_hlsl_build(spvb_flag_values *values, hlsl_handover *handover);

/* These add an error to the result: one at a position that its module gave, or the one about the
 * misaligned offset. */
void spvb_hlsl_report(spvb_hlsl_result *result, spvb_status status, spvb_position position,
                      const char *message);
void spvb_hlsl_report_misalignment(spvb_hlsl_result *result);

#endif
