/* What the glue's validator needs to know of the flags. One of these is the OpSourceExtension of a
 * module whose source gives offsets, unless the flags ask for `scalarBlockLayout`. */
#ifndef SPVB_HLSL_EMIT_LAYOUT_RULES_H
#define SPVB_HLSL_EMIT_LAYOUT_RULES_H

/* std140 and std430, with and without VK_KHR_relaxed_block_layout. */
#define SPVB_HAS_RELAXED_LAYOUT "SPVB_relaxed_layout"
#define SPVB_HAS_STANDARD_LAYOUT "SPVB_standard_layout"

#endif
