/* What the glue needs of the frontend beyond <spvb/hlsl.h>. */
#ifndef SPVB_HLSL_DRIVER_H
#define SPVB_HLSL_DRIVER_H

#include <spvb/hlsl.h>

/* The OpSourceExtension of a module that is legal only after SPIRV-Tools' legalization. */
#define SPVB_NEEDS_LEGALIZATION "SPVB_needs_legalization"

/* That of one whose texel offsets it may fold. Those that it leaves need Vulkan's maintenance8. */
#define SPVB_WANTS_LEGALIZATION "SPVB_wants_legalization"

/* Those that tell the optimizer to keep unused resources, and unused inputs and outputs. */
#define SPVB_PRESERVES_BINDINGS "SPVB_preserves_bindings"
#define SPVB_PRESERVES_INTERFACE "SPVB_preserves_interface"

/* The start of one that asks for a pass of the optimizer. A flag of spirv-opt follows. */
#define SPVB_ASKS_FOR_PASS "SPVB_pass "

/* That of a GLSL450 module whose memory model is to become Vulkan's. */
#define SPVB_WANTS_VULKAN_MEMORY_MODEL "SPVB_wants_vulkan_memory_model"

/* Whether a module still needs `scalarBlockLayout` once buffers that only dead code uses are gone.
 * `relaxes_vectors` allows what VK_KHR_relaxed_block_layout does. */
typedef bool spvb_hlsl_layout_judge(spvb_module *module, bool relaxes_vectors);

/* As spvb_hlsl_compile, but gives the caller the postprocessed module, or NULL after an error, in
 * place of words. One that needs legalization is no error, and nor is a misaligned offset that
 * `needs_scalar_layout` finds unused. */
spvb_hlsl_result *spvb_hlsl_build(const spvb_shader *shader, const spvb_options *options,
                                  spvb_hlsl_layout_judge *needs_scalar_layout,
                                  spvb_module **module);

#endif
