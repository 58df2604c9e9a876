/* The environments that a module can be made for. */
#ifndef SPVB_BUILDER_CORE_TARGET_H
#define SPVB_BUILDER_CORE_TARGET_H

#include <spvb/base.h>

/* A SPIR-V version as a module's header has it. */
#define SPVB_SPIRV(major, minor) ((uint32_t)(major) << 16 | (uint32_t)(minor) << 8)

typedef enum spvb_client {
    SPVB_CLIENT_NONE,
    SPVB_CLIENT_VULKAN,
    SPVB_CLIENT_OPENGL,
    SPVB_CLIENT_OPENCL,
} spvb_client;

typedef struct spvb_target {
    char name[20];
    char dxc_name[20];
    spvb_client client;
    uint32_t version;
} spvb_target;

const spvb_target *spvb_find_target(const char *spelling);

/* The target that has no client and is closest to a SPIR-V version. */
const spvb_target *spvb_universal_target(uint32_t version);

#endif
