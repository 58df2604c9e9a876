/* Makes the objects for one dispatch, runs it, and destroys them. */
#include "platform/vulkan/handles.h"
#include "support/binary.h"

typedef struct job {
    const spvb_device *device;
    const spvb_vulkan_functions *vk;
    const spvb_dispatch *work;
    /* One buffer holds those of all bindings. */
    VkBuffer buffer;
    VkDeviceMemory memory;
    char *mapped;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool descriptor_pool;
    VkDescriptorSet set;
    VkShaderModule shader;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
} job;

/* The specification promises such a type for every buffer. */
static uint32_t host_memory_type(const job *state, uint32_t allowed)
{
    const VkMemoryPropertyFlags wanted =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory;
    uint32_t type = 0;

    state->vk->GetPhysicalDeviceMemoryProperties(state->device->physical, &memory);
    while (
        type + 1 < memory.memoryTypeCount &&
        (!(allowed >> type & 1) || (memory.memoryTypes[type].propertyFlags & wanted) != wanted)) {
        type++;
    }
    return type;
}

static VkResult make_buffer(job *state)
{
    VkDevice device = state->device->handle;
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = SPVB_DISPATCH_BUFFERS * state->work->size,
                               .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    VkMemoryRequirements needs;
    VkResult result = state->vk->CreateBuffer(device, &info, NULL, &state->buffer);

    if (result) {
        return result;
    }
    state->vk->GetBufferMemoryRequirements(device, state->buffer, &needs);
    VkMemoryAllocateInfo memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                   .allocationSize = needs.size,
                                   .memoryTypeIndex =
                                       host_memory_type(state, needs.memoryTypeBits)};
    result = state->vk->AllocateMemory(device, &memory, NULL, &state->memory);
    result = result ? result : state->vk->BindBufferMemory(device, state->buffer, state->memory, 0);
    return result ? result
                  : state->vk->MapMemory(device, state->memory, 0, VK_WHOLE_SIZE, 0,
                                         (void **)&state->mapped);
}

static VkResult make_set(job *state)
{
    VkDevice device = state->device->handle;
    VkDescriptorSetLayoutBinding bindings[SPVB_DISPATCH_BUFFERS];
    VkDescriptorSetLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = SPVB_DISPATCH_BUFFERS,
        .pBindings = bindings};
    VkDescriptorPoolSize room = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, SPVB_DISPATCH_BUFFERS};
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = 1,
                                       .poolSizeCount = 1,
                                       .pPoolSizes = &room};

    for (uint32_t i = 0; i < SPVB_DISPATCH_BUFFERS; i++) {
        bindings[i] =
            (VkDescriptorSetLayoutBinding){i, room.type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    }
    VkResult result =
        state->vk->CreateDescriptorSetLayout(device, &layout, NULL, &state->set_layout);
    result = result ? result
                    : state->vk->CreateDescriptorPool(device, &pool, NULL, &state->descriptor_pool);
    VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = state->descriptor_pool,
                                       .descriptorSetCount = 1,
                                       .pSetLayouts = &state->set_layout};
    return result ? result : state->vk->AllocateDescriptorSets(device, &set, &state->set);
}

static VkResult fill_buffers(job *state)
{
    size_t size = state->work->size;

    for (uint32_t i = 0; i < SPVB_DISPATCH_BUFFERS; i++) {
        VkDescriptorBufferInfo part = {state->buffer, i * size, size};
        VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = state->set,
                                      .dstBinding = i,
                                      .descriptorCount = 1,
                                      .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                      .pBufferInfo = &part};

        memcpy(state->mapped + i * size, state->work->buffers[i], size);
        state->vk->UpdateDescriptorSets(state->device->handle, 1, &write, 0, NULL);
    }
    return VK_SUCCESS;
}

static VkResult make_pipeline(job *state)
{
    VkDevice device = state->device->handle;
    spvb_words words = state->work->words;
    VkShaderModuleCreateInfo shader = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = words.count * sizeof *words.data,
                                       .pCode = words.data};
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &state->set_layout};
    VkResult result = state->vk->CreateShaderModule(device, &shader, NULL, &state->shader);

    result =
        result ? result : state->vk->CreatePipelineLayout(device, &layout, NULL, &state->layout);
    VkComputePipelineCreateInfo pipeline = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = state->shader,
                  .pName = state->work->entry_point},
        .layout = state->layout};
    return result ? result
                  : state->vk->CreateComputePipelines(device, VK_NULL_HANDLE, 1, &pipeline, NULL,
                                                      &state->pipeline);
}

static VkResult begin_commands(job *state)
{
    VkDevice device = state->device->handle;
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = state->device->queue_family};
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkResult result = state->vk->CreateCommandPool(device, &pool, NULL, &state->command_pool);
    VkCommandBufferAllocateInfo buffer = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = state->command_pool,
                                          .commandBufferCount = 1};

    result = result ? result : state->vk->AllocateCommandBuffers(device, &buffer, &state->commands);
    return result ? result : state->vk->BeginCommandBuffer(state->commands, &begin);
}

static VkResult run(job *state)
{
    const spvb_vulkan_functions *vk = state->vk;
    VkCommandBuffer commands = state->commands;
    VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &commands};

    vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, state->pipeline);
    vk->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, state->layout, 0, 1,
                              &state->set, 0, NULL);
    vk->CmdDispatch(commands, 1, 1, 1);
    vk->CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                           VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
    VkResult result = vk->EndCommandBuffer(commands);
    result = result ? result : vk->QueueSubmit(state->device->queue, 1, &submit, VK_NULL_HANDLE);
    result = result ? result : vk->QueueWaitIdle(state->device->queue);
    for (size_t i = 0; i < SPVB_DISPATCH_BUFFERS && !result; i++) {
        memcpy(state->work->buffers[i], state->mapped + i * state->work->size, state->work->size);
    }
    return result;
}

static void destroy(const job *state)
{
    const spvb_vulkan_functions *vk = state->vk;
    VkDevice device = state->device->handle;

    vk->DestroyCommandPool(device, state->command_pool, NULL);
    vk->DestroyPipeline(device, state->pipeline, NULL);
    vk->DestroyPipelineLayout(device, state->layout, NULL);
    vk->DestroyShaderModule(device, state->shader, NULL);
    vk->DestroyDescriptorPool(device, state->descriptor_pool, NULL);
    vk->DestroyDescriptorSetLayout(device, state->set_layout, NULL);
    vk->DestroyBuffer(device, state->buffer, NULL);
    vk->FreeMemory(device, state->memory, NULL);
}

static const struct {
    VkResult (*run)(job *state);
    const char *purpose;
} steps[] = {
    {make_buffer, "make the buffers"},   {make_set, "make a descriptor set"},
    {fill_buffers, "fill the buffers"},  {make_pipeline, "compile the shader"},
    {begin_commands, "record commands"}, {run, "run the shader"},
};

static uint32_t newest_spirv(const spvb_device *device)
{
    return device->version >= VK_API_VERSION_1_3   ? 0x10600
           : device->version >= VK_API_VERSION_1_2 ? 0x10500
                                                   : 0x10300;
}

const char *spvb_device_dispatch(spvb_arena *arena, spvb_device *device, const spvb_dispatch *work)
{
    job state = {device, &device->vk, .work = work};
    spvb_text problem = {0};

    if (work->words.data[SPVB_VERSION_WORD] > newest_spirv(device)) {
        return "the device is too old for this version of SPIR-V";
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(steps) && !problem.count; i++) {
        VkResult result = steps[i].run(&state);
        if (result) {
            spvb_text_print(arena, &problem, "the driver fails to %s, with VkResult %d",
                            steps[i].purpose, (int)result);
        }
    }
    destroy(&state);
    return problem.items;
}
