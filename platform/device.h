/* Runs a compute shader on a Vulkan device. The loader is opened only by spvb_device_open.
 *
 * Both calls return NULL, or what went wrong. Their arena's handler must not return when memory
 * runs out. A device belongs to one thread at a time. */
#ifndef SPVB_PLATFORM_DEVICE_H
#define SPVB_PLATFORM_DEVICE_H

#include "support/text.h"

typedef struct spvb_device spvb_device;

/* The loader's first device that can compute, with all that it has of the features for shaders. */
const char *spvb_device_open(spvb_arena *arena, spvb_device **device);

/* `device` may be NULL. */
void spvb_device_close(spvb_device *device);

enum {
    SPVB_DISPATCH_BUFFERS = 2
};

/* One workgroup of a valid module. */
typedef struct spvb_dispatch {
    spvb_words words;
    const char *entry_point;
    /* The storage buffers of set 0, by binding. Each gets what the shader leaves in it. */
    void *buffers[SPVB_DISPATCH_BUFFERS];
    /* Of each, in bytes. A multiple of 256, which any device can align to. */
    size_t size;
} spvb_dispatch;

const char *spvb_device_dispatch(spvb_arena *arena, spvb_device *device, const spvb_dispatch *work);

#endif
