/* Stands in for the device in a build without Vulkan's headers. */
#include "platform/device.h"

static const char reason[] = "this spvb is built without Vulkan's headers";

const char *spvb_device_open(spvb_arena *arena, spvb_device **device)
{
    (void)arena, (void)device;
    return reason;
}

void spvb_device_close(spvb_device *device)
{
    (void)device;
}

const char *spvb_device_dispatch(spvb_arena *arena, spvb_device *device, const spvb_dispatch *work)
{
    (void)arena, (void)device, (void)work;
    return reason;
}
