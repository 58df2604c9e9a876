/* Opens lavapipe, and runs commands on it. */
#include "harness/gpu_job.h"
#include "platform/vulkan/handles.h"

#include <stdlib.h>

static const uint64_t longest_run_in_nanoseconds = UINT64_C(120000000000);

void gpu_check(VkResult result, const char *call)
{
    if (result != VK_SUCCESS) {
        fail_test("lavapipe: %s returned VkResult %d", call, result);
    }
}

static const spvb_device *open_lavapipe(void)
{
    VkPhysicalDeviceSubgroupProperties subgroup = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &subgroup};
    static spvb_device *device;

    /* Results must not depend on the machine's drivers, layers, processor or earlier runs. */
    setenv("VK_DRIVER_FILES", SPVB_LAVAPIPE_MANIFEST, true);
    setenv("VK_LOADER_LAYERS_DISABLE", "~implicit~", true);
    setenv("LP_NATIVE_VECTOR_WIDTH", "256", true);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    const char *problem = spvb_device_open(test_arena(), &device);
    if (problem) {
        fail_test("cannot load lavapipe through %s: %s", SPVB_LAVAPIPE_MANIFEST, problem);
    }
    vkGetPhysicalDeviceProperties2(device->physical, &properties);
    assert_int_equal(subgroup.subgroupSize, GPU_SUBGROUP_SIZE);
    return device;
}

static void create_command_objects(gpu_device *device)
{
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};

    vkGetDeviceQueue(device->handle, 0, 0, &device->queue);
    GPU_CHECK(vkCreateCommandPool(device->handle, &pool, NULL, &device->command_pool));
    VkCommandBufferAllocateInfo buffer = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = device->command_pool,
                                          .commandBufferCount = 1};
    GPU_CHECK(vkAllocateCommandBuffers(device->handle, &buffer, &device->commands));
    GPU_CHECK(vkCreateFence(device->handle, &fence, NULL, &device->fence));
}

const gpu_device *gpu_open(void)
{
    static gpu_device device;

    if (!device.fence) {
        const spvb_device *opened = open_lavapipe();

        device.instance = opened->instance;
        device.physical = opened->physical;
        device.handle = opened->handle;
        create_command_objects(&device);
    }
    return &device;
}

VkCommandBuffer gpu_begin_commands(void)
{
    const gpu_device *device = gpu_open();
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};

    GPU_CHECK(vkBeginCommandBuffer(device->commands, &info));
    return device->commands;
}

void gpu_submit_commands(void)
{
    const gpu_device *device = gpu_open();
    VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &device->commands};

    vkCmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
    GPU_CHECK(vkEndCommandBuffer(device->commands));
    GPU_CHECK(vkQueueSubmit(device->queue, 1, &submit, device->fence));
    GPU_CHECK(vkWaitForFences(device->handle, 1, &device->fence, true, longest_run_in_nanoseconds));
    GPU_CHECK(vkResetFences(device->handle, 1, &device->fence));
    GPU_CHECK(vkResetCommandPool(device->handle, device->command_pool, 0));
}
