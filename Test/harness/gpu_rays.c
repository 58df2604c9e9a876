#include "harness/gpu_rays.h"

#include "harness/gpu_job.h"

/* The loader exports only what is core. */
#define EXTENSION_CALL(name) ((PFN_##name)vkGetDeviceProcAddr(gpu_open()->handle, #name))

enum {
    /* The most that Vulkan lets a group's handle, or the alignment of a table, be. */
    RECORD_SIZE = 64,
    HANDLE_SIZE = 32,
};

enum {
    GENERATE_GROUP,
    MISS_GROUP,
    TRIANGLE_GROUP,
    BOX_GROUP,
    CALLABLE_GROUP,
    GROUP_COUNT,
};

/* `data` may be NULL for zeros. */
static gpu_object upload(const void *data, size_t size, VkDeviceAddress *address)
{
    gpu_resource buffer =
        gpu_uniform_buffer(0, 0, data ? data : SPVB_NEW(test_arena(), char, size), size);

    buffer.address = address;
    return gpu_object_create(&buffer);
}

static VkAccelerationStructureKHR build_structure(VkAccelerationStructureGeometryKHR geometry,
                                                  uint32_t count)
{
    VkDevice device = gpu_open()->handle;
    bool is_top = geometry.geometryType == VK_GEOMETRY_TYPE_INSTANCES_KHR;
    VkAccelerationStructureBuildGeometryInfoKHR build = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = is_top ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                       : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
        .geometryCount = 1,
        .pGeometries = &geometry};
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    const VkAccelerationStructureBuildRangeInfoKHR *range =
        &(VkAccelerationStructureBuildRangeInfoKHR){.primitiveCount = count};

    geometry.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR;
    EXTENSION_CALL(vkGetAccelerationStructureBuildSizesKHR)
    (device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build, &count, &sizes);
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
                                                      uint32_t id, uint32_t hit_group, float z)
{
    VkAccelerationStructureDeviceAddressInfoKHR wanted = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = structure};

    return (VkAccelerationStructureInstanceKHR){
        .transform = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, z}}},
        .instanceCustomIndex = id,
        .mask = 0xff,
        .instanceShaderBindingTableRecordOffset = hit_group,
        .accelerationStructureReference = EXTENSION_CALL(
            vkGetAccelerationStructureDeviceAddressKHR)(gpu_open()->handle, &wanted)};
}

static VkAccelerationStructureKHR build_scene(void)
{
    static const float vertices[6][3] = {{-0.25F, -1, 1}, {0.25F, -1, 1}, {0, 1, 1},
                                         {0.75F, -1, 2},  {1.25F, -1, 2}, {1, 1, 2}};
    static const VkAabbPositionsKHR box = {1.75F, -1, 4, 2.25F, 1, 6};
    VkAccelerationStructureGeometryKHR triangles = {
        .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
        .geometry.triangles = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                               .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                               .vertexStride = sizeof *vertices, .maxVertex = 5,
                               .indexType = VK_INDEX_TYPE_NONE_KHR}};
    VkAccelerationStructureGeometryKHR boxes = {
        .geometryType = VK_GEOMETRY_TYPE_AABBS_KHR,
        .geometry.aabbs = {VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
                           .stride = sizeof box}};
    VkAccelerationStructureGeometryKHR top = {
        .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
        .geometry.instances.sType =
            VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR};

    upload(vertices, sizeof vertices, &triangles.geometry.triangles.vertexData.deviceAddress);
    upload(&box, sizeof box, &boxes.geometry.aabbs.data.deviceAddress);
    VkAccelerationStructureInstanceKHR instances[2];
    instances[0] = instance_of(build_structure(triangles, 2), 7, 0, 1);
    instances[1] = instance_of(build_structure(boxes, 1), 9, 1, 0);
    upload(instances, sizeof instances, &top.geometry.instances.data.deviceAddress);
    return build_structure(top, 2);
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
