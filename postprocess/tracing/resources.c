/* The pass `resources`.
 *
 * Rule (2.16.1, and Vulkan's): an image, a sampler or an acceleration structure is loaded from its
 * descriptor and used. It is not stored, chosen or returned. This pass traces each use of one back
 * to its descriptor and index: see tracing.h.
 * Needs: unique types, and blocks in order.
 * Leaves to later passes: the structure of a loop header that it splits, and NonUniform on all but
 * the index. */
#include "postprocess/tracing/tracing.h"

void spvb_pass_resources(spvb_pass *pass)
{
    const spvb_module *module = pass->module;

    if (spvb_has_seen(module, SpvOpTypeImage) || spvb_has_seen(module, SpvOpTypeSampler) ||
        spvb_has_seen(module, SpvOpTypeAccelerationStructureKHR)) {
        spvb_trace_references(pass, SPVB_RESOURCES);
    }
}
