/* Makes a pipeline for one dispatch or one draw, and runs it. */
#include "harness/gpu_job.h"
#include "harness/spirv.h"

#include <math.h>
#include <spirv/unified1/spirv.h>
#include <spvb/optimize.h>

static const VkFormat pixel_format = VK_FORMAT_R32G32B32A32_SFLOAT;

static const VkSpecializationInfo *describe_constants(const gpu_inputs *inputs)
{
    VkSpecializationInfo *info = SPVB_NEW(test_arena(), VkSpecializationInfo, 1);
    VkSpecializationMapEntry *entries =
        SPVB_NEW(test_arena(), VkSpecializationMapEntry, inputs->constant_count);
    spvb_text bytes = {0};

    for (size_t i = 0; i < inputs->constant_count; i++) {
        const gpu_constant *constant = &inputs->constants[i];

        entries[i] = (VkSpecializationMapEntry){constant->id, bytes.count, constant->size};
        spvb_text_append(test_arena(), &bytes, constant->value, constant->size);
    }
    *info =
        (VkSpecializationInfo){(uint32_t)inputs->constant_count, entries, bytes.count, bytes.items};
    return info;
}

static const char *first_entry_name(spvb_words words)
{
    enum {
        HEADER_WORDS = 5,
        WORDS_BEFORE_NAME = 3
    };

    for (size_t at = HEADER_WORDS; at < words.count; at += words.data[at] >> SpvWordCountShift) {
        if ((words.data[at] & SpvOpCodeMask) == SpvOpEntryPoint) {
            return (const char *)&words.data[at + WORDS_BEFORE_NAME];
        }
    }
    fail_test("the module has no entry point");
}

/* Since Vulkan 1.4 a stage can hold its code itself, and needs no shader module. */
VkPipelineShaderStageCreateInfo gpu_describe_stage(VkShaderStageFlagBits stage, gpu_shader shader,
                                                   const gpu_inputs *inputs)
{
    VkShaderModuleCreateInfo *code = SPVB_NEW(test_arena(), VkShaderModuleCreateInfo, 1);

    code->sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO;
    code->codeSize = shader.words.count * sizeof *shader.words.data;
    code->pCode = shader.words.data;
    return (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .pNext = code,
        .stage = stage,
        .pName = shader.entry ? shader.entry : first_entry_name(shader.words),
        .pSpecializationInfo = describe_constants(inputs)};
}

static uint32_t at_least_one(uint32_t count)
{
    return count ? count : 1;
}

void gpu_dispatch(const gpu_compute *compute)
{
    VkDevice device = gpu_open()->handle;
    gpu_bindings bindings = gpu_bindings_create(&compute->inputs);
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = gpu_describe_stage(VK_SHADER_STAGE_COMPUTE_BIT, compute->shader, &compute->inputs),
        .layout = bindings.layout};
    VkPipeline pipeline;

    GPU_CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    VkCommandBuffer commands = gpu_begin_commands();
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    gpu_bindings_record(&bindings, commands, VK_PIPELINE_BIND_POINT_COMPUTE);
    vkCmdDispatch(commands, at_least_one(compute->groups[0]), at_least_one(compute->groups[1]),
                  at_least_one(compute->groups[2]));
    gpu_submit_commands();
    vkDestroyPipeline(device, pipeline, NULL);
    gpu_bindings_finish(&bindings);
}

void gpu_run(spvb_words words, void *output, size_t output_size, const void *input,
             size_t input_size)
{
    gpu_resource resources[] = {gpu_storage_buffer(0, 0, output, output_size),
                                gpu_uniform_buffer(0, 1, input, input_size)};

    resources[1].type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    gpu_dispatch(
        &(gpu_compute){.shader.words = words,
                       .inputs = {.resources = resources, .resource_count = input_size ? 2 : 1}});
}

static VkPipelineVertexInputStateCreateInfo describe_vertices(const gpu_drawing *drawing)
{
    VkVertexInputBindingDescription *buffer =
        SPVB_NEW(test_arena(), VkVertexInputBindingDescription, 1);
    VkVertexInputAttributeDescription *attributes =
        SPVB_NEW(test_arena(), VkVertexInputAttributeDescription, drawing->attribute_count);

    buffer->stride = drawing->vertex_size;
    for (size_t i = 0; i < drawing->attribute_count; i++) {
        gpu_attribute attribute = drawing->attributes[i];

        attributes[i] = (VkVertexInputAttributeDescription){attribute.location, 0, attribute.format,
                                                            attribute.offset};
    }
    return (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = drawing->vertices != NULL,
        .pVertexBindingDescriptions = buffer,
        .vertexAttributeDescriptionCount = (uint32_t)drawing->attribute_count,
        .pVertexAttributeDescriptions = attributes};
}

typedef SPVB_ARRAY(VkPipelineShaderStageCreateInfo) stage_array;

static stage_array describe_stages(const gpu_drawing *drawing)
{
    const struct {
        VkShaderStageFlagBits stage;
        gpu_shader shader;
    } all[] = {{VK_SHADER_STAGE_VERTEX_BIT, drawing->vertex},
               {VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, drawing->control},
               {VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, drawing->evaluation},
               {VK_SHADER_STAGE_GEOMETRY_BIT, drawing->geometry},
               {VK_SHADER_STAGE_TASK_BIT_EXT, drawing->task},
               {VK_SHADER_STAGE_MESH_BIT_EXT, drawing->mesh},
               {VK_SHADER_STAGE_FRAGMENT_BIT, drawing->fragment}};
    stage_array stages = {0};

    for (size_t i = 0; i < SPVB_COUNT_OF(all); i++) {
        if (all[i].shader.words.count) {
            SPVB_PUSH(test_arena(), &stages,
                      gpu_describe_stage(all[i].stage, all[i].shader, &drawing->inputs));
        }
    }
    return stages;
}

static VkPipeline create_drawing_pipeline(const gpu_drawing *drawing, VkPipelineLayout layout)
{
    stage_array stages = describe_stages(drawing);
    VkPipelineVertexInputStateCreateInfo vertices = describe_vertices(drawing);
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = drawing->control.words.count ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST
                                                 : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineTessellationStateCreateInfo tessellation = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO,
        .patchControlPoints = 3};
    VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .pViewports = &(VkViewport){0, 0, (float)drawing->width, (float)drawing->height, 0, 1},
        .scissorCount = 1,
        .pScissors = &(VkRect2D){.extent = {drawing->width, drawing->height}}};
    VkPipelineRasterizationStateCreateInfo rasterization = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}};
    VkPipelineRenderingCreateInfo targets = {.sType =
                                                 VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                             .colorAttachmentCount = 1,
                                             .pColorAttachmentFormats = &pixel_format};
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .pNext = &targets,
                                         .stageCount = stages.count,
                                         .pStages = stages.items,
                                         .pVertexInputState = &vertices,
                                         .pInputAssemblyState = &assembly,
                                         .pTessellationState = &tessellation,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &rasterization,
                                         .pMultisampleState = &multisample,
                                         .pColorBlendState = &blend,
                                         .layout = layout};
    VkPipeline pipeline;

    GPU_CHECK(
        vkCreateGraphicsPipelines(gpu_open()->handle, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

static void begin_rendering(VkCommandBuffer commands, const gpu_object *target)
{
    VkRenderingAttachmentInfo attachment = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                            .imageView = target->image_view,
                                            .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                            .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = {target->resource.extent.width, target->resource.extent.height},
        .layerCount = 1,
        .colorAttachmentCount = 1,
        .pColorAttachments = &attachment};

    vkCmdBeginRendering(commands, &info);
}

static void draw(const gpu_drawing *drawing)
{
    gpu_resource pixels =
        gpu_storage_image(0, 0, pixel_format, drawing->width, drawing->height, drawing->pixels,
                          sizeof *drawing->pixels * drawing->width * drawing->height);
    gpu_resource vertices = gpu_uniform_buffer(
        0, 0, drawing->vertices, (size_t)drawing->vertex_count * drawing->vertex_size);
    gpu_object target = gpu_object_create(&pixels);
    gpu_object vertex_buffer = drawing->vertices ? gpu_object_create(&vertices) : (gpu_object){0};
    gpu_bindings bindings = gpu_bindings_create(&drawing->inputs);
    VkPipeline pipeline = create_drawing_pipeline(drawing, bindings.layout);
    VkCommandBuffer commands = gpu_begin_commands();

    begin_rendering(commands, &target);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    gpu_bindings_record(&bindings, commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
    if (drawing->vertices) {
        vkCmdBindVertexBuffers(commands, 0, 1, &vertex_buffer.buffer, &(VkDeviceSize){0});
    }
    if (drawing->mesh.words.count) {
        PFN_vkCmdDrawMeshTasksEXT draw_mesh_tasks = (PFN_vkCmdDrawMeshTasksEXT)vkGetDeviceProcAddr(
            gpu_open()->handle, "vkCmdDrawMeshTasksEXT");
        draw_mesh_tasks(commands, 1, 1, 1);
    } else {
        vkCmdDraw(commands, drawing->vertex_count, 1, 0, 0);
    }
    vkCmdEndRendering(commands);
    gpu_submit_commands();

    vkDestroyPipeline(gpu_open()->handle, pipeline, NULL);
    gpu_bindings_finish(&bindings);
    gpu_object_finish(&vertex_buffer);
    gpu_object_finish(&target);
}

static void optimize(gpu_shader *shader)
{
    spvb_words *words = &shader->words;
    spvb_options options = SPVB_OPTIONS_INIT;

    if (words->count) {
        options.target_env = "vulkan1.4";
        spvb_module *module =
            spvb_module_load(words->data, words->count * sizeof *words->data, &options);
        spvb_optimize(module, SPVB_OPTIMIZE_SPEED);
        *words = finish_module(module);
    }
}

/* The same drawing with optimized shaders. It has pixels of its own, and gives no other result. */
static gpu_drawing optimized_twin(gpu_drawing drawing)
{
    gpu_shader *shaders[] = {&drawing.vertex,     &drawing.fragment, &drawing.control,
                             &drawing.evaluation, &drawing.geometry, &drawing.task,
                             &drawing.mesh};
    gpu_resource *resources = spvb_arena_copy(test_arena(), drawing.inputs.resources,
                                              drawing.inputs.resource_count, sizeof *resources);

    for (size_t i = 0; i < SPVB_COUNT_OF(shaders); i++) {
        optimize(shaders[i]);
    }
    for (size_t i = 0; i < drawing.inputs.resource_count; i++) {
        resources[i].result = NULL;
    }
    drawing.inputs.resources = resources;
    drawing.pixels =
        spvb_arena_copy(test_arena(), drawing.pixels, (size_t)drawing.width * drawing.height,
                        sizeof *drawing.pixels);
    return drawing;
}

void gpu_draw(const gpu_drawing *drawing)
{
    gpu_drawing twin = optimized_twin(*drawing);

    draw(&twin);
    draw(drawing);
    for (uint32_t i = 0; i < drawing->width * drawing->height * 4; i++) {
        float expected = drawing->pixels[i / 4][i % 4];
        float actual = twin.pixels[i / 4][i % 4];
        if (actual != expected && !(isnan(actual) && isnan(expected))) {
            fail_test("lane %u of pixel %u is %.9g, but %.9g with optimized shaders", i % 4, i / 4,
                      (double)expected, (double)actual);
        }
    }
}
