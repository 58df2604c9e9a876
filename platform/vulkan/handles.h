/* A device's handles, and the loader's functions. */
#ifndef SPVB_PLATFORM_VULKAN_HANDLES_H
#define SPVB_PLATFORM_VULKAN_HANDLES_H

#include "platform/device.h"

#include <vulkan/vulkan_core.h>

/* clang-format off */
#define SPVB_VULKAN_FUNCTIONS(X)                                                                   \
    X(CreateInstance) X(DestroyInstance) X(EnumeratePhysicalDevices)                               \
    X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceFeatures2)                                   \
    X(GetPhysicalDeviceQueueFamilyProperties) X(GetPhysicalDeviceMemoryProperties)                 \
    X(EnumerateDeviceExtensionProperties) X(CreateDevice) X(DestroyDevice) X(GetDeviceQueue)       \
    X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(BindBufferMemory)            \
    X(AllocateMemory) X(FreeMemory) X(MapMemory)                                                   \
    X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) X(CreateDescriptorPool)             \
    X(DestroyDescriptorPool) X(AllocateDescriptorSets) X(UpdateDescriptorSets)                     \
    X(CreateShaderModule) X(DestroyShaderModule) X(CreatePipelineLayout) X(DestroyPipelineLayout)  \
    X(CreateComputePipelines) X(DestroyPipeline) X(CreateCommandPool) X(DestroyCommandPool)        \
    X(AllocateCommandBuffers) X(BeginCommandBuffer) X(EndCommandBuffer) X(CmdBindPipeline)         \
    X(CmdBindDescriptorSets) X(CmdDispatch) X(CmdPipelineBarrier) X(QueueSubmit) X(QueueWaitIdle)
/* clang-format on */

#define SPVB_VULKAN_POINTER(name) PFN_vk##name name;

typedef struct spvb_vulkan_functions {
    SPVB_VULKAN_FUNCTIONS(SPVB_VULKAN_POINTER)
} spvb_vulkan_functions;

struct spvb_device {
    spvb_vulkan_functions vk;
    VkInstance instance;
    VkPhysicalDevice physical;
    uint32_t version;
    uint32_t queue_family;
    VkDevice handle;
    VkQueue queue;
};

#endif
