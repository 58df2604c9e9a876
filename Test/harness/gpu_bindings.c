/* Turns a list of resources into descriptor sets and a pipeline layout. */
#include "harness/gpu_job.h"

/* Which element of its binding the resource at `index` is. */
static uint32_t element_of(const gpu_inputs *inputs, size_t index)
{
    const gpu_resource *resource = &inputs->resources[index];
    const gpu_resource *first = resource;

    while (first > inputs->resources && first[-1].set == resource->set &&
           first[-1].binding == resource->binding) {
        first--;
    }
    return (uint32_t)(resource - first);
}

static VkDescriptorSetLayout create_set_layout(const gpu_inputs *inputs, uint32_t set)
{
    VkDescriptorSetLayoutBinding *slots =
        SPVB_NEW(test_arena(), VkDescriptorSetLayoutBinding, inputs->resource_count);
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .pBindings = slots};
    VkDescriptorSetLayout layout;

    for (size_t i = 0; i < inputs->resource_count; i++) {
        const gpu_resource *resource = &inputs->resources[i];
        uint32_t element = element_of(inputs, i);

        if (resource->set == set) {
            info.bindingCount += element == 0;
            slots[info.bindingCount - 1] = (VkDescriptorSetLayoutBinding){
                resource->binding, resource->type, element + 1, VK_SHADER_STAGE_ALL, NULL};
        }
    }
    GPU_CHECK(vkCreateDescriptorSetLayout(gpu_open()->handle, &info, NULL, &layout));
    return layout;
}

static void allocate_sets(gpu_bindings *bindings)
{
    VkDevice device = gpu_open()->handle;
    const gpu_inputs *inputs = bindings->inputs;
    VkDescriptorPoolSize *sizes =
        SPVB_NEW(test_arena(), VkDescriptorPoolSize, inputs->resource_count);
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = bindings->set_count,
                                       .poolSizeCount = (uint32_t)inputs->resource_count,
                                       .pPoolSizes = sizes};

    for (size_t i = 0; i < inputs->resource_count; i++) {
        sizes[i] = (VkDescriptorPoolSize){inputs->resources[i].type, 1};
    }
    GPU_CHECK(vkCreateDescriptorPool(device, &pool, NULL, &bindings->pool));
    VkDescriptorSetAllocateInfo sets = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = bindings->pool,
                                        .descriptorSetCount = bindings->set_count,
                                        .pSetLayouts = bindings->set_layouts};
    GPU_CHECK(vkAllocateDescriptorSets(device, &sets, bindings->sets));
}

/* Vulkan reads the one of the descriptions that suits the type. */
static void write_descriptor(const gpu_bindings *bindings, size_t index)
{
    const gpu_object *object = &bindings->objects[index];
    VkDescriptorBufferInfo buffer = {object->buffer, 0, VK_WHOLE_SIZE};
    bool is_second_view = object->resource.samples && !object->image;
    VkDescriptorImageInfo image = {object->sampler, (object - is_second_view)->image_view,
                                   VK_IMAGE_LAYOUT_GENERAL};
    VkWriteDescriptorSetAccelerationStructureKHR scene = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, NULL, 1,
        &object->resource.scene};
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .pNext = object->resource.scene ? &scene : NULL,
                                  .dstSet = bindings->sets[object->resource.set],
                                  .dstBinding = object->resource.binding,
                                  .dstArrayElement = element_of(bindings->inputs, index),
                                  .descriptorCount = 1,
                                  .descriptorType = object->resource.type,
                                  .pImageInfo = &image,
                                  .pBufferInfo = &buffer,
                                  .pTexelBufferView = &object->buffer_view};

    vkUpdateDescriptorSets(gpu_open()->handle, 1, &write, 0, NULL);
}

static void create_pipeline_layout(gpu_bindings *bindings)
{
    VkPushConstantRange range = {VK_SHADER_STAGE_ALL, 0,
                                 (uint32_t)bindings->inputs->push_constants_size};
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = bindings->set_count,
                                       .pSetLayouts = bindings->set_layouts,
                                       .pushConstantRangeCount = range.size != 0,
                                       .pPushConstantRanges = &range};

    GPU_CHECK(vkCreatePipelineLayout(gpu_open()->handle, &info, NULL, &bindings->layout));
}

gpu_bindings gpu_bindings_create(const gpu_inputs *inputs)
{
    /* Always having a set, if an empty one, spares every later step a special case. */
    gpu_bindings bindings = {.inputs = inputs,
                             .objects = SPVB_NEW(test_arena(), gpu_object, inputs->resource_count),
                             .set_count = 1};

    for (size_t i = 0; i < inputs->resource_count; i++) {
        uint32_t set = inputs->resources[i].set;

        if (set >= GPU_MAX_SETS) {
            fail_test("lavapipe has no descriptor set %u", set);
        }
        bindings.set_count = set < bindings.set_count ? bindings.set_count : set + 1;
        bindings.objects[i] = gpu_object_create(&inputs->resources[i]);
    }
    for (uint32_t set = 0; set < bindings.set_count; set++) {
        bindings.set_layouts[set] = create_set_layout(inputs, set);
    }
    allocate_sets(&bindings);
    for (size_t i = 0; i < inputs->resource_count; i++) {
        write_descriptor(&bindings, i);
    }
    create_pipeline_layout(&bindings);
    return bindings;
}

void gpu_bindings_record(const gpu_bindings *bindings, VkCommandBuffer commands,
                         VkPipelineBindPoint bind_point)
{
    const gpu_inputs *inputs = bindings->inputs;

    vkCmdBindDescriptorSets(commands, bind_point, bindings->layout, 0, bindings->set_count,
                            bindings->sets, 0, NULL);
    if (inputs->push_constants_size) {
        vkCmdPushConstants(commands, bindings->layout, VK_SHADER_STAGE_ALL, 0,
                           (uint32_t)inputs->push_constants_size, inputs->push_constants);
    }
}

void gpu_bindings_finish(const gpu_bindings *bindings)
{
    VkDevice device = gpu_open()->handle;

    vkDestroyPipelineLayout(device, bindings->layout, NULL);
    vkDestroyDescriptorPool(device, bindings->pool, NULL);
    for (uint32_t set = 0; set < bindings->set_count; set++) {
        vkDestroyDescriptorSetLayout(device, bindings->set_layouts[set], NULL);
    }
    for (size_t i = 0; i < bindings->inputs->resource_count; i++) {
        gpu_object_finish(&bindings->objects[i]);
    }
}
