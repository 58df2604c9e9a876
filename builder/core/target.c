/* The table of target environments. */
#include "builder/core/target.h"

#include "support/array.h"

#include <spvb/module.h>
#include <string.h>

/* The versions are those of spvVersionForTargetEnv in SPIRV-Tools. */
static const spvb_target targets[] = {
    {"spv1.0", "universal1.0", SPVB_CLIENT_NONE, SPVB_SPIRV(1, 0)},
    {"spv1.1", "universal1.1", SPVB_CLIENT_NONE, SPVB_SPIRV(1, 1)},
    {"spv1.2", "universal1.2", SPVB_CLIENT_NONE, SPVB_SPIRV(1, 2)},
    {"spv1.3", "universal1.3", SPVB_CLIENT_NONE, SPVB_SPIRV(1, 3)},
    {"spv1.4", "universal1.4", SPVB_CLIENT_NONE, SPVB_SPIRV(1, 4)},
    {"spv1.5", "universal1.5", SPVB_CLIENT_NONE, SPVB_SPIRV(1, 5)},
    {"spv1.6", "universal1.6", SPVB_CLIENT_NONE, SPVB_SPIRV(1, 6)},
    {"vulkan1.0", "", SPVB_CLIENT_VULKAN, SPVB_SPIRV(1, 0)},
    {"vulkan1.1", "", SPVB_CLIENT_VULKAN, SPVB_SPIRV(1, 3)},
    {"vulkan1.1spv1.4", "vulkan1.1spirv1.4", SPVB_CLIENT_VULKAN, SPVB_SPIRV(1, 4)},
    {"vulkan1.2", "", SPVB_CLIENT_VULKAN, SPVB_SPIRV(1, 5)},
    {"vulkan1.3", "", SPVB_CLIENT_VULKAN, SPVB_SPIRV(1, 6)},
    {"vulkan1.4", "", SPVB_CLIENT_VULKAN, SPVB_SPIRV(1, 6)},
    {"opengl4.0", "", SPVB_CLIENT_OPENGL, SPVB_SPIRV(1, 0)},
    {"opengl4.1", "", SPVB_CLIENT_OPENGL, SPVB_SPIRV(1, 0)},
    {"opengl4.2", "", SPVB_CLIENT_OPENGL, SPVB_SPIRV(1, 0)},
    {"opengl4.3", "", SPVB_CLIENT_OPENGL, SPVB_SPIRV(1, 0)},
    {"opengl4.5", "", SPVB_CLIENT_OPENGL, SPVB_SPIRV(1, 0)},
    {"opencl1.2", "", SPVB_CLIENT_OPENCL, SPVB_SPIRV(1, 0)},
    {"opencl1.2embedded", "", SPVB_CLIENT_OPENCL, SPVB_SPIRV(1, 0)},
    {"opencl2.0", "", SPVB_CLIENT_OPENCL, SPVB_SPIRV(1, 0)},
    {"opencl2.0embedded", "", SPVB_CLIENT_OPENCL, SPVB_SPIRV(1, 0)},
    {"opencl2.1", "", SPVB_CLIENT_OPENCL, SPVB_SPIRV(1, 0)},
    {"opencl2.1embedded", "", SPVB_CLIENT_OPENCL, SPVB_SPIRV(1, 0)},
    {"opencl2.2", "", SPVB_CLIENT_OPENCL, SPVB_SPIRV(1, 2)},
    {"opencl2.2embedded", "", SPVB_CLIENT_OPENCL, SPVB_SPIRV(1, 2)},
    /* SPIRV-Tools does not know it. It has no new rule, and makes some of 2.2's features optional.
     */
    {"opencl3.0", "", SPVB_CLIENT_OPENCL, SPVB_SPIRV(1, 2)},
};

const spvb_target *spvb_find_target(const char *spelling)
{
    if (!spelling || !*spelling) {
        return NULL;
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(targets); i++) {
        if (strcmp(spelling, targets[i].name) == 0 || strcmp(spelling, targets[i].dxc_name) == 0) {
            return &targets[i];
        }
    }
    return NULL;
}

const spvb_target *spvb_universal_target(uint32_t version)
{
    const spvb_target *target = targets;

    while (target->version < version && target[1].client == SPVB_CLIENT_NONE) {
        target++;
    }
    return target;
}

const char *spvb_target_name(const char *target_env)
{
    const spvb_target *target = spvb_find_target(target_env);

    return target ? target->name : NULL;
}

uint32_t spvb_target_version(const char *target_env)
{
    const spvb_target *target = spvb_find_target(target_env);

    return target ? target->version : 0;
}
