/* Describes resources, with the settings that most tests want. */
#include "harness/gpu.h"

static gpu_resource read_only(VkDescriptorType type, uint32_t set, uint32_t binding,
                              VkFormat format, const void *data, size_t size)
{
    return (gpu_resource){
        .set = set, .binding = binding, .type = type, .format = format, .data = data, .size = size};
}

static gpu_resource writable(VkDescriptorType type, uint32_t set, uint32_t binding, VkFormat format,
                             void *data, size_t size)
{
    gpu_resource resource = read_only(type, set, binding, format, data, size);

    resource.result = data;
    return resource;
}

static gpu_resource as_image(gpu_resource resource, uint32_t width, uint32_t height)
{
    resource.view = VK_IMAGE_VIEW_TYPE_2D;
    resource.extent = (VkExtent3D){width, height, 1};
    resource.layers = 1;
    resource.levels = 1;
    return resource;
}

gpu_resource gpu_storage_buffer(uint32_t set, uint32_t binding, void *data, size_t size)
{
    return writable(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, set, binding, VK_FORMAT_UNDEFINED, data,
                    size);
}

gpu_resource gpu_uniform_buffer(uint32_t set, uint32_t binding, const void *data, size_t size)
{
    return read_only(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, set, binding, VK_FORMAT_UNDEFINED, data,
                     size);
}

gpu_resource gpu_storage_texel_buffer(uint32_t set, uint32_t binding, VkFormat format, void *data,
                                      size_t size)
{
    return writable(VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, set, binding, format, data, size);
}

gpu_resource gpu_uniform_texel_buffer(uint32_t set, uint32_t binding, VkFormat format,
                                      const void *data, size_t size)
{
    return read_only(VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, set, binding, format, data, size);
}

gpu_resource gpu_storage_image(uint32_t set, uint32_t binding, VkFormat format, uint32_t width,
                               uint32_t height, void *data, size_t size)
{
    return as_image(writable(VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, set, binding, format, data, size),
                    width, height);
}

gpu_resource gpu_sampled_image(uint32_t set, uint32_t binding, VkFormat format, uint32_t width,
                               uint32_t height, const void *data, size_t size)
{
    return as_image(read_only(VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, set, binding, format, data, size),
                    width, height);
}

gpu_resource gpu_sampler(uint32_t set, uint32_t binding, VkFilter filter)
{
    VkSamplerCreateInfo sampler = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapMode = filter == VK_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                 : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .maxLod = VK_LOD_CLAMP_NONE,
    };

    return (gpu_resource){
        .set = set, .binding = binding, .type = VK_DESCRIPTOR_TYPE_SAMPLER, .sampler = sampler};
}

gpu_resource gpu_combined(gpu_resource image, VkFilter filter)
{
    image.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    image.sampler = gpu_sampler(image.set, image.binding, filter).sampler;
    return image;
}
