/* spvb_barrier. */
#include "builder/values/values.h"

#include <spvb/groups.h>

enum {
    ALL_MEMORY = 2 * SPVB_IMAGE_MEMORY - 1,
};

static uint32_t semantics_of(const spvb_module *module, uint32_t memory)
{
    bool is_kernel = spvb_is_kernel(module);
    uint32_t buffers = is_kernel ? SpvMemorySemanticsCrossWorkgroupMemoryMask
                                 : SpvMemorySemanticsUniformMemoryMask;
    uint32_t order = is_kernel ? SpvMemorySemanticsSequentiallyConsistentMask
                               : SpvMemorySemanticsAcquireReleaseMask;
    const spvb_instruction *model = spvb_section_end(module, SPVB_SECTION_MEMORY_MODEL);

    if (model->opcode == SpvOpMemoryModel && model->operands[1] == SpvMemoryModelVulkan) {
        order |= SpvMemorySemanticsMakeAvailableMask | SpvMemorySemanticsMakeVisibleMask;
    }
    return (memory ? order : 0) |
           (memory & SPVB_WORKGROUP_MEMORY ? SpvMemorySemanticsWorkgroupMemoryMask : 0) |
           (memory & SPVB_BUFFER_MEMORY ? buffers : 0) |
           (memory & SPVB_IMAGE_MEMORY ? SpvMemorySemanticsImageMemoryMask : 0);
}

static const char *find_misuse(SpvScope waiting, SpvScope seeing, uint32_t memory)
{
    if (waiting < SpvScopeWorkgroup || waiting > SpvScopeInvocation) {
        return "`waiting` must be Workgroup, Subgroup or Invocation";
    }
    if (memory > ALL_MEMORY) {
        return "`memory` has unknown bits";
    }
    if (memory && seeing == SpvScopeInvocation) {
        return "`seeing` must be wider than Invocation, to order any memory";
    }
    return memory || waiting != SpvScopeInvocation ? NULL
                                                   : "nothing waits, and no memory is ordered";
}

void spvb_barrier(spvb_module *module, SpvScope waiting, SpvScope seeing, uint32_t memory)
{
    if (!spvb_enter(module, __func__) ||
        !spvb_check_enumerant(module, "seeing", SPVB_KIND_SCOPE, seeing)) {
        return;
    }
    const char *misuse = find_misuse(waiting, seeing, memory);
    if (misuse) {
        spvb_fail(module, SPVB_ERROR_USAGE, "%s", misuse);
        return;
    }
    spvb_id scope = spvb_word_constant(module, seeing);
    spvb_id semantics = spvb_word_constant(module, semantics_of(module, memory));
    if (waiting == SpvScopeInvocation) {
        spvb_try_code(module, SpvOpMemoryBarrier, SPVB_NO_ID, SPVB_WORDS(scope, semantics));
    } else {
        spvb_try_code(module, SpvOpControlBarrier, SPVB_NO_ID,
                      SPVB_WORDS(spvb_word_constant(module, waiting), scope, semantics));
    }
}
