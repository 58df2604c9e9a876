/* What the parts of the GPU harness share: the device, and the Vulkan objects of one run. */
#ifndef SPVB_TEST_HARNESS_GPU_JOB_H
#define SPVB_TEST_HARNESS_GPU_JOB_H

#include "harness/gpu.h"

enum {
    GPU_MAX_SETS = 8
};

typedef struct gpu_device {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice handle;
    VkQueue queue;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkFence fence;
} gpu_device;

/* A resource on the device. It has only the handles that its type needs. */
typedef struct gpu_object {
    gpu_resource resource;
    VkDeviceMemory memory;
    void *mapped;
    VkBuffer buffer;
    VkBufferView buffer_view;
    VkImage image;
    VkImageView image_view;
    VkSampler sampler;
} gpu_object;

/* The inputs of a run, on the device. */
typedef struct gpu_bindings {
    const gpu_inputs *inputs;
    gpu_object *objects;
    uint32_t set_count;
    VkDescriptorSetLayout set_layouts[GPU_MAX_SETS];
    VkDescriptorSet sets[GPU_MAX_SETS];
    VkDescriptorPool pool;
    VkPipelineLayout layout;
} gpu_bindings;

#define GPU_CHECK(call) gpu_check((call), #call)
void gpu_check(VkResult result, const char *call);

/* Opens the device on the first call. */
const gpu_device *gpu_open(void);

VkCommandBuffer gpu_begin_commands(void);

/* Runs the commands to their end, and makes what they wrote visible to the host. */
void gpu_submit_commands(void);

/* A buffer can also hold vertices, and a storage image can also be drawn to. */
gpu_object gpu_object_create(const gpu_resource *resource);

/* Copies the contents to the resource's `result`, and destroys the object. */
void gpu_object_finish(const gpu_object *object);

VkPipelineShaderStageCreateInfo gpu_describe_stage(VkShaderStageFlagBits stage, gpu_shader shader,
                                                   const gpu_inputs *inputs);

gpu_bindings gpu_bindings_create(const gpu_inputs *inputs);
void gpu_bindings_record(const gpu_bindings *bindings, VkCommandBuffer commands,
                         VkPipelineBindPoint bind_point);

/* Finishes every object, and destroys the rest. */
void gpu_bindings_finish(const gpu_bindings *bindings);

#endif
