#include "harness/gpu_rays.h"

#include "harness/gpu_job.h"

#include <string.h>

/* The loader exports only what is core. */
#define EXTENSION_CALL(name) ((PFN_##name)vkGetDeviceProcAddr(gpu_open()->handle, #name))

enum {
    /* The most that Vulkan lets a group's handle, or the alignment of a table, be. */
    RECORD_SIZE = 64,
    HANDLE_SIZE = 32,

    GRID_ROWS = 3,
    GRID_COLUMNS = 5,
};

enum {
    GENERATE_GROUP,
    MISS_GROUP,
    TRIANGLE_GROUP,
    BOX_GROUP,
    CALLABLE_GROUP,
    GROUP_COUNT,
};

const float gpu_near_grid[3][4] = {{1, 0, 0, -3}, {0, 2, 0, 98}, {0, 0, 4, 2}};
const float gpu_far_grid[3][4] = {{2, 0, 0, -8}, {0, 1, 0, 98.5F}, {0, 0, -2, 5}};

/* `data` may be NULL for zeros. */
static gpu_object upload(const void *data, size_t size, VkDeviceAddress *address)
{
    gpu_resource buffer =
        gpu_uniform_buffer(0, 0, data ? data : SPVB_NEW(test_arena(), char, size), size);

    buffer.address = address;
    return gpu_object_create(&buffer);
}

/* Each geometry has `count` primitives. With several, each has the triangles after the last's. */
static VkAccelerationStructureKHR build_structure(VkAccelerationStructureGeometryKHR geometry,
                                                  uint32_t geometry_count, uint32_t count)
{
    VkAccelerationStructureGeometryKHR geometries[GRID_ROWS];
    VkAccelerationStructureBuildRangeInfoKHR ranges[GRID_ROWS];
    uint32_t counts[GRID_ROWS];
    VkDevice device = gpu_open()->handle;
    bool is_top = geometry.geometryType == VK_GEOMETRY_TYPE_INSTANCES_KHR;
    VkAccelerationStructureBuildGeometryInfoKHR build = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = is_top ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                       : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
        .geometryCount = geometry_count,
        .pGeometries = geometries};
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    const VkAccelerationStructureBuildRangeInfoKHR *range = ranges;

    geometry.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR;
    for (uint32_t i = 0; i < geometry_count; i++) {
        geometries[i] = geometry;
        ranges[i] = (VkAccelerationStructureBuildRangeInfoKHR){count, .firstVertex = 3 * count * i};
        counts[i] = count;
    }
    EXTENSION_CALL(vkGetAccelerationStructureBuildSizesKHR)
    (device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build, counts, &sizes);
    gpu_object scratch = upload(NULL, sizes.buildScratchSize, &build.scratchData.deviceAddress);
    VkAccelerationStructureCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = upload(NULL, sizes.accelerationStructureSize, NULL).buffer,
        .size = sizes.accelerationStructureSize,
        .type = build.type};
    GPU_CHECK(EXTENSION_CALL(vkCreateAccelerationStructureKHR)(device, &info, NULL,
                                                               &build.dstAccelerationStructure));
    EXTENSION_CALL(vkCmdBuildAccelerationStructuresKHR)(gpu_begin_commands(), 1, &build, &range);
    gpu_submit_commands();
    gpu_object_finish(&scratch);
    return build.dstAccelerationStructure;
}

static VkAccelerationStructureInstanceKHR instance_of(VkAccelerationStructureKHR structure,
                                                      uint32_t id, uint32_t hit_group,
                                                      const float transform[3][4])
{
    VkAccelerationStructureDeviceAddressInfoKHR wanted = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = structure};

    VkAccelerationStructureInstanceKHR instance = {
        .instanceCustomIndex = id,
        .mask = 0xff,
        .instanceShaderBindingTableRecordOffset = hit_group,
        .accelerationStructureReference = EXTENSION_CALL(
            vkGetAccelerationStructureDeviceAddressKHR)(gpu_open()->handle, &wanted)};

    memcpy(instance.transform.matrix, transform, sizeof instance.transform.matrix);
    return instance;
}

/* `vertices` has three floats for each. */
static VkAccelerationStructureKHR build_triangles(const void *vertices, uint32_t geometry_count,
                                                  uint32_t count)
{
    uint32_t vertex_count = 3 * count * geometry_count;
    VkAccelerationStructureGeometryKHR triangles = {
        .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
        .geometry.triangles = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                               .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                               .vertexStride = sizeof(float[3]), .maxVertex = vertex_count - 1,
                               .indexType = VK_INDEX_TYPE_NONE_KHR}};

    upload(vertices, vertex_count * sizeof(float[3]),
           &triangles.geometry.triangles.vertexData.deviceAddress);
    return build_structure(triangles, geometry_count, count);
}

static VkAccelerationStructureKHR build_grid(void)
{
    float vertices[GRID_ROWS][GRID_COLUMNS][3][3];

    for (int y = 0; y < GRID_ROWS; y++) {
        for (int x = 0; x < GRID_COLUMNS; x++) {
            for (int corner = 0; corner < 3; corner++) {
                float *vertex = vertices[y][x][corner];
                vertex[0] = (float)(x + (corner == 1));
                vertex[1] = (float)(y + (corner == 2));
                vertex[2] = y == 0 ? 2 : 0;
            }
        }
    }
    return build_triangles(vertices, GRID_ROWS, GRID_COLUMNS);
}

static VkAccelerationStructureKHR build_scene(void)
{
    static const float vertices[6][3] = {{-0.25F, -1, 1}, {0.25F, -1, 1}, {0, 1, 1},
                                         {0.75F, -1, 2},  {1.25F, -1, 2}, {1, 1, 2}};
    static const float unmoved[3][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    static const float moved[3][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 1}};
    static const VkAabbPositionsKHR box = {1.75F, -1, 4, 2.25F, 1, 6};
    VkAccelerationStructureGeometryKHR boxes = {
        .geometryType = VK_GEOMETRY_TYPE_AABBS_KHR,
        .geometry.aabbs = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
                           .stride = sizeof box}};
    VkAccelerationStructureGeometryKHR top = {
        .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
        .geometry.instances.sType =
            VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR};

    upload(&box, sizeof box, &boxes.geometry.aabbs.data.deviceAddress);
    VkAccelerationStructureKHR grid = build_grid();
    VkAccelerationStructureInstanceKHR instances[4];
    instances[0] = instance_of(build_triangles(vertices, 1, 2), 7, 0, moved);
    instances[1] = instance_of(build_structure(boxes, 1, 1), 9, 1, unmoved);
    instances[2] = instance_of(grid, 11, 0, gpu_near_grid);
    instances[3] = instance_of(grid, 13, 5, gpu_far_grid);
    upload(instances, sizeof instances, &top.geometry.instances.data.deviceAddress);
    return build_structure(top, 1, SPVB_COUNT_OF(instances));
}

gpu_resource gpu_scene(uint32_t set, uint32_t binding)
{
    static VkAccelerationStructureKHR scene;

    scene = scene ? scene : build_scene();
    return (gpu_resource){set, binding, VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR,
                          .scene = scene};
}

static VkRayTracingShaderGroupCreateInfoKHR group(VkRayTracingShaderGroupTypeKHR type,
                                                  uint32_t general, uint32_t closest_hit,
                                                  uint32_t any_hit, uint32_t intersection)
{
    return (VkRayTracingShaderGroupCreateInfoKHR){
        VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
        NULL,
        type,
        general,
        closest_hit,
        any_hit,
        intersection,
        NULL};
}

static VkPipeline create_pipeline(const gpu_tracing *tracing, VkPipelineLayout layout)
{
    const uint32_t none = VK_SHADER_UNUSED_KHR;
    const struct {
        VkShaderStageFlagBits stage;
        const char *entry;
    } shaders[] = {{VK_SHADER_STAGE_RAYGEN_BIT_KHR, tracing->generate},
                   {VK_SHADER_STAGE_MISS_BIT_KHR, tracing->miss},
                   {VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, tracing->triangle_closest_hit},
                   {VK_SHADER_STAGE_ANY_HIT_BIT_KHR, tracing->triangle_any_hit},
                   {VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, tracing->box_closest_hit},
                   {VK_SHADER_STAGE_INTERSECTION_BIT_KHR, tracing->box_intersection},
                   {VK_SHADER_STAGE_CALLABLE_BIT_KHR, tracing->callable}};
    const VkRayTracingShaderGroupCreateInfoKHR groups[GROUP_COUNT] = {
        group(VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR, 0, none, none, none),
        group(VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR, 1, none, none, none),
        group(VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR, none, 2, 3, none),
        group(VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR, none, 4, none, 5),
        group(VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR, 6, none, none, none)};
    VkPipelineShaderStageCreateInfo stages[SPVB_COUNT_OF(shaders)];
    VkRayTracingPipelineCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .stageCount = SPVB_COUNT_OF(stages),
        .pStages = stages,
        .groupCount = GROUP_COUNT,
        .pGroups = groups,
        .maxPipelineRayRecursionDepth = 1,
        .layout = layout};
    VkPipeline pipeline;

    for (size_t i = 0; i < SPVB_COUNT_OF(shaders); i++) {
        stages[i] = gpu_describe_stage(
            shaders[i].stage, (gpu_shader){tracing->words, shaders[i].entry}, &tracing->inputs);
    }
    GPU_CHECK(EXTENSION_CALL(vkCreateRayTracingPipelinesKHR)(
        gpu_open()->handle, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

void gpu_trace(const gpu_tracing *tracing)
{
    VkDevice device = gpu_open()->handle;
    gpu_bindings bindings = gpu_bindings_create(&tracing->inputs);
    VkPipeline pipeline = create_pipeline(tracing, bindings.layout);
    char records[GROUP_COUNT][RECORD_SIZE] = {0};
    VkStridedDeviceAddressRegionKHR regions[GROUP_COUNT];
    VkDeviceAddress address = 0;

    for (uint32_t i = 0; i < GROUP_COUNT; i++) {
        GPU_CHECK(EXTENSION_CALL(vkGetRayTracingShaderGroupHandlesKHR)(device, pipeline, i, 1,
                                                                       HANDLE_SIZE, records[i]));
    }
    gpu_object table = upload(records, sizeof records, &address);
    for (uint32_t i = 0; i < GROUP_COUNT; i++) {
        regions[i] =
            (VkStridedDeviceAddressRegionKHR){address + i * RECORD_SIZE, RECORD_SIZE,
                                              i == TRIANGLE_GROUP ? 2 * RECORD_SIZE : RECORD_SIZE};
    }
    VkCommandBuffer commands = gpu_begin_commands();
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, pipeline);
    gpu_bindings_record(&bindings, commands, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR);
    EXTENSION_CALL(vkCmdTraceRaysKHR)
    (commands, &regions[GENERATE_GROUP], &regions[MISS_GROUP], &regions[TRIANGLE_GROUP],
     &regions[CALLABLE_GROUP], tracing->width, 1, 1);
    gpu_submit_commands();
    vkDestroyPipeline(device, pipeline, NULL);
    gpu_object_finish(&table);
    gpu_bindings_finish(&bindings);
}
