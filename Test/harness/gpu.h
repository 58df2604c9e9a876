/* Runs modules on lavapipe, Mesa's Vulkan driver for the CPU.
 *
 *     uint32_t sums[4] = {0};
 *     gpu_resource resources[] = {gpu_storage_buffer(0, 0, sums, sizeof sums),
 *                                 gpu_uniform_buffer(0, 1, &terms, sizeof terms)};
 *     gpu_dispatch(&(gpu_compute){.shader.words = words, .inputs = {GPU_RESOURCES(resources)}});
 *
 * The first run opens a device, which lasts as long as the program. It has Vulkan 1.4, its shader
 * features enabled, and subgroups of 8. If there is no such device the test fails.
 *
 * Validate a module before it runs: the driver may crash on an invalid one. */
#ifndef SPVB_TEST_HARNESS_GPU_H
#define SPVB_TEST_HARNESS_GPU_H

#include "harness/test.h"

#include <vulkan/vulkan_core.h>

enum {
    GPU_SUBGROUP_SIZE = 8
};

/* One descriptor. Make it with a function below, then change what should differ. Resources that
 * follow one another with the same set and binding are the elements of an array. */
typedef struct gpu_resource {
    uint32_t set;
    uint32_t binding;
    VkDescriptorType type;

    /* An image's texels have no padding, and go by level, then layer, slice and row. */
    const void *data;
    size_t size;
    /* If not NULL, gets the `size` bytes that the resource holds after the run. */
    void *result;
    /* If not NULL, gets a buffer's device address before push constants are read. */
    uint64_t *address;

    /* Of an image or a texel buffer. */
    VkFormat format;
    /* An image starts as 2D, with one layer and one level. A cube has six layers. */
    VkImageViewType view;
    VkExtent3D extent;
    uint32_t layers;
    uint32_t levels;
    /* Of a multisampled image, which has no `data`: a shader writes it as a storage image. A
     * sampled one is a second view of the storage image before it. */
    VkSampleCountFlagBits samples;
    /* Of a sampler or a combined image. It starts by clamping to the edge, with no comparison. */
    VkSamplerCreateInfo sampler;
    /* See harness/gpu_rays.h. */
    VkAccelerationStructureKHR scene;
} gpu_resource;

/* What shaders write to a storage resource comes back in its `data`. */
gpu_resource gpu_storage_buffer(uint32_t set, uint32_t binding, void *data, size_t size);
gpu_resource gpu_uniform_buffer(uint32_t set, uint32_t binding, const void *data, size_t size);
gpu_resource gpu_storage_texel_buffer(uint32_t set, uint32_t binding, VkFormat format, void *data,
                                      size_t size);
gpu_resource gpu_uniform_texel_buffer(uint32_t set, uint32_t binding, VkFormat format,
                                      const void *data, size_t size);
gpu_resource gpu_storage_image(uint32_t set, uint32_t binding, VkFormat format, uint32_t width,
                               uint32_t height, void *data, size_t size);
gpu_resource gpu_sampled_image(uint32_t set, uint32_t binding, VkFormat format, uint32_t width,
                               uint32_t height, const void *data, size_t size);
gpu_resource gpu_sampler(uint32_t set, uint32_t binding, VkFilter filter);

/* A sampled image with a sampler of its own, as GLSL's sampler2D. */
gpu_resource gpu_combined(gpu_resource image, VkFilter filter);

/* A specialization constant of `size` bytes. A bool has 4. */
typedef struct gpu_constant {
    uint32_t id;
    const void *value;
    size_t size;
} gpu_constant;

/* What every stage sees. Any of it may be left out. */
typedef struct gpu_inputs {
    const gpu_resource *resources;
    size_t resource_count;
    const void *push_constants;
    size_t push_constants_size;
    const gpu_constant *constants;
    size_t constant_count;
} gpu_inputs;

#define GPU_RESOURCES(array) .resources = (array), .resource_count = SPVB_COUNT_OF(array)

typedef struct gpu_shader {
    spvb_words words;
    /* NULL means the module's first entry point. */
    const char *entry;
} gpu_shader;

typedef struct gpu_compute {
    gpu_shader shader;
    gpu_inputs inputs;
    /* Zero means one. */
    uint32_t groups[3];
} gpu_compute;

void gpu_dispatch(const gpu_compute *compute);

/* Runs one workgroup with storage buffers in set 0: `output` at binding 0 and, unless its size is
 * zero, `input` at binding 1. Sizes are in bytes. */
void gpu_run(spvb_words words, void *output, size_t output_size, const void *input,
             size_t input_size);

typedef struct gpu_attribute {
    uint32_t location;
    VkFormat format;
    uint32_t offset;
} gpu_attribute;

/* Draws a list of triangles with no culling, blending or depth test. */
typedef struct gpu_drawing {
    gpu_shader vertex;
    gpu_shader fragment;
    gpu_inputs inputs;

    /* Stages that may be left out. With tessellation, each three vertices are a patch. */
    gpu_shader control;
    gpu_shader evaluation;
    gpu_shader geometry;
    /* A mesh shader stands in place of all before the fragment shader. One workgroup starts. */
    gpu_shader task;
    gpu_shader mesh;

    uint32_t vertex_count;
    /* NULL if the vertex shader has no attributes. */
    const void *vertices;
    uint32_t vertex_size;
    const gpu_attribute *attributes;
    size_t attribute_count;

    /* Gets location 0's red, green, blue and alpha for each pixel, row by row from y = -1. A pixel
     * that is not drawn is zero. */
    float (*pixels)[4];
    uint32_t width;
    uint32_t height;
} gpu_drawing;

/* Also draws with the shaders optimized, and fails unless that gives the same pixels. */
void gpu_draw(const gpu_drawing *drawing);

#endif
