/* Puts a resource on the device, and reads it back. */
#include "harness/gpu_job.h"

#include <string.h>

static const VkBufferUsageFlags buffer_usage =
    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
    VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
    VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
    VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;

static const VkImageType image_type_of_view[] = {
    [VK_IMAGE_VIEW_TYPE_1D] = VK_IMAGE_TYPE_1D,
    [VK_IMAGE_VIEW_TYPE_1D_ARRAY] = VK_IMAGE_TYPE_1D,
    [VK_IMAGE_VIEW_TYPE_2D] = VK_IMAGE_TYPE_2D,
    [VK_IMAGE_VIEW_TYPE_2D_ARRAY] = VK_IMAGE_TYPE_2D,
    [VK_IMAGE_VIEW_TYPE_CUBE] = VK_IMAGE_TYPE_2D,
    [VK_IMAGE_VIEW_TYPE_CUBE_ARRAY] = VK_IMAGE_TYPE_2D,
    [VK_IMAGE_VIEW_TYPE_3D] = VK_IMAGE_TYPE_3D,
};

/* lavapipe has one type of memory, which the host sees. */
static VkDeviceMemory allocate_memory(VkMemoryRequirements requirements)
{
    VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .pNext = &flags,
                                 .allocationSize = requirements.size};
    VkDeviceMemory memory;

    GPU_CHECK(vkAllocateMemory(gpu_open()->handle, &info, NULL, &memory));
    return memory;
}

static void create_buffer(gpu_object *object, VkBufferUsageFlags usage)
{
    VkDevice device = gpu_open()->handle;
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = object->resource.size,
                               .usage = usage | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    VkMemoryRequirements requirements;

    GPU_CHECK(vkCreateBuffer(device, &info, NULL, &object->buffer));
    vkGetBufferMemoryRequirements(device, object->buffer, &requirements);
    object->memory = allocate_memory(requirements);
    GPU_CHECK(vkBindBufferMemory(device, object->buffer, object->memory, 0));
    GPU_CHECK(vkMapMemory(device, object->memory, 0, VK_WHOLE_SIZE, 0, &object->mapped));
    memcpy(object->mapped, object->resource.data, object->resource.size);
    if (object->resource.address) {
        VkBufferDeviceAddressInfo wanted = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                            .buffer = object->buffer};
        *object->resource.address = vkGetBufferDeviceAddress(device, &wanted);
    }
}

static void create_texel_buffer(gpu_object *object, VkBufferUsageFlags usage)
{
    create_buffer(object, usage);
    VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                   .buffer = object->buffer,
                                   .format = object->resource.format,
                                   .range = VK_WHOLE_SIZE};
    GPU_CHECK(vkCreateBufferView(gpu_open()->handle, &info, NULL, &object->buffer_view));
}

static VkImageAspectFlags aspect_of(const gpu_resource *image)
{
    bool is_depth = image->format == VK_FORMAT_D16_UNORM || image->format == VK_FORMAT_D32_SFLOAT;

    return is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

static uint32_t length_at_level(uint32_t length, uint32_t level)
{
    return length >> level ? length >> level : 1;
}

static VkExtent3D extent_at_level(const gpu_resource *image, uint32_t level)
{
    return (VkExtent3D){length_at_level(image->extent.width, level),
                        length_at_level(image->extent.height, level),
                        length_at_level(image->extent.depth, level)};
}

static size_t texels_before_level(const gpu_resource *image, uint32_t end)
{
    size_t count = 0;

    for (uint32_t level = 0; level < end; level++) {
        VkExtent3D extent = extent_at_level(image, level);

        count += (size_t)extent.width * extent.height * extent.depth * image->layers;
    }
    return count;
}

static size_t offset_of_level(const gpu_resource *image, uint32_t level)
{
    size_t texel_count = texels_before_level(image, image->levels);

    if (texel_count == 0 || image->size % texel_count != 0) {
        fail_test("%zu bytes do not fill an image of %zu texels", image->size, texel_count);
    }
    return image->size / texel_count * texels_before_level(image, level);
}

static void write_level(const gpu_object *object, uint32_t level)
{
    const gpu_resource *image = &object->resource;
    VkMemoryToImageCopy region = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_TO_IMAGE_COPY,
        .pHostPointer = (const char *)image->data + offset_of_level(image, level),
        .imageSubresource = {aspect_of(image), level, 0, image->layers},
        .imageExtent = extent_at_level(image, level),
    };
    VkCopyMemoryToImageInfo copy = {.sType = VK_STRUCTURE_TYPE_COPY_MEMORY_TO_IMAGE_INFO,
                                    .dstImage = object->image,
                                    .dstImageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                    .regionCount = 1,
                                    .pRegions = &region};

    GPU_CHECK(vkCopyMemoryToImage(gpu_open()->handle, &copy));
}

static void read_level(const gpu_object *object, uint32_t level)
{
    const gpu_resource *image = &object->resource;
    VkImageToMemoryCopy region = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_TO_MEMORY_COPY,
        .pHostPointer = (char *)image->result + offset_of_level(image, level),
        .imageSubresource = {aspect_of(image), level, 0, image->layers},
        .imageExtent = extent_at_level(image, level),
    };
    VkCopyImageToMemoryInfo copy = {.sType = VK_STRUCTURE_TYPE_COPY_IMAGE_TO_MEMORY_INFO,
                                    .srcImage = object->image,
                                    .srcImageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                    .regionCount = 1,
                                    .pRegions = &region};

    GPU_CHECK(vkCopyImageToMemory(gpu_open()->handle, &copy));
}

static void fill_and_view_image(gpu_object *object)
{
    VkDevice device = gpu_open()->handle;
    const gpu_resource *image = &object->resource;
    VkImageSubresourceRange whole = {aspect_of(image), 0, image->levels, 0, image->layers};
    VkHostImageLayoutTransitionInfo transition = {
        .sType = VK_STRUCTURE_TYPE_HOST_IMAGE_LAYOUT_TRANSITION_INFO,
        .image = object->image,
        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
        .subresourceRange = whole};
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = object->image,
                                  .viewType = image->view,
                                  .format = image->format,
                                  .subresourceRange = whole};

    GPU_CHECK(vkTransitionImageLayout(device, 1, &transition));
    for (uint32_t level = 0; level < image->levels && !image->samples; level++) {
        write_level(object, level);
    }
    GPU_CHECK(vkCreateImageView(device, &view, NULL, &object->image_view));
}

static void create_image(gpu_object *object, VkImageUsageFlags usage)
{
    VkDevice device = gpu_open()->handle;
    const gpu_resource *image = &object->resource;
    bool is_cube =
        image->view == VK_IMAGE_VIEW_TYPE_CUBE || image->view == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .flags = is_cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
                              .imageType = image_type_of_view[image->view],
                              .format = image->format,
                              .extent = image->extent,
                              .mipLevels = image->levels,
                              .arrayLayers = image->layers,
                              .samples = image->samples ? image->samples : VK_SAMPLE_COUNT_1_BIT,
                              .usage = usage | VK_IMAGE_USAGE_SAMPLED_BIT |
                                       VK_IMAGE_USAGE_HOST_TRANSFER_BIT};
    VkMemoryRequirements requirements;

    GPU_CHECK(vkCreateImage(device, &info, NULL, &object->image));
    vkGetImageMemoryRequirements(device, object->image, &requirements);
    object->memory = allocate_memory(requirements);
    GPU_CHECK(vkBindImageMemory(device, object->image, object->memory, 0));
    fill_and_view_image(object);
}

static void create_sampler(gpu_object *object)
{
    GPU_CHECK(
        vkCreateSampler(gpu_open()->handle, &object->resource.sampler, NULL, &object->sampler));
}

gpu_object gpu_object_create(const gpu_resource *resource)
{
    gpu_object object = {.resource = *resource};

    switch (resource->type) {
    case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER:
    case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER:
        create_buffer(&object, buffer_usage);
        break;
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
        create_texel_buffer(&object, VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT);
        break;
    case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER:
        create_texel_buffer(&object, VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT);
        break;
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
        create_image(&object, VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
        break;
    case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
        if (!resource->samples) {
            create_image(&object, VK_IMAGE_USAGE_SAMPLED_BIT);
        }
        break;
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER:
        create_image(&object, VK_IMAGE_USAGE_SAMPLED_BIT);
        create_sampler(&object);
        break;
    case VK_DESCRIPTOR_TYPE_SAMPLER:
        create_sampler(&object);
        break;
    case VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR:
        break;
    default:
        fail_test("the harness has no descriptors of type %d", resource->type);
    }
    return object;
}

void gpu_object_finish(const gpu_object *object)
{
    VkDevice device = gpu_open()->handle;
    const gpu_resource *resource = &object->resource;

    if (resource->result && object->mapped) {
        memcpy(resource->result, object->mapped, resource->size);
    }
    if (resource->result && object->image) {
        for (uint32_t level = 0; level < resource->levels; level++) {
            read_level(object, level);
        }
    }
    vkDestroySampler(device, object->sampler, NULL);
    vkDestroyImageView(device, object->image_view, NULL);
    vkDestroyImage(device, object->image, NULL);
    vkDestroyBufferView(device, object->buffer_view, NULL);
    vkDestroyBuffer(device, object->buffer, NULL);
    vkFreeMemory(device, object->memory, NULL);
}
