/* Emits the wrapper, the function that Vulkan calls, in the steps that all stages share. */
#include "frontend-hlsl/emit/stages/stages.h"

#include <string.h>

static void describe_plain_stage(hlsl_emitter *emitter);

static const struct stage_row {
    SpvExecutionModel model;
    void (*describe)(hlsl_emitter *emitter);
    stage_point input; /* Only for describe_plain_stage. */
    stage_point output;
} stage_rows[HLSL_STAGE_LIBRARY] = {
    [HLSL_STAGE_VERTEX] = {SpvExecutionModelVertex, describe_plain_stage, VERTEX_IN, VERTEX_OUT},
    [HLSL_STAGE_HULL] = {SpvExecutionModelTessellationControl, .describe = spvb_hlsl_describe_hull},
    [HLSL_STAGE_DOMAIN] = {SpvExecutionModelTessellationEvaluation,
                           .describe = spvb_hlsl_describe_domain},
    [HLSL_STAGE_GEOMETRY] = {SpvExecutionModelGeometry, .describe = spvb_hlsl_describe_geometry},
    [HLSL_STAGE_PIXEL] = {SpvExecutionModelFragment, describe_plain_stage, PIXEL_IN, PIXEL_OUT},
    [HLSL_STAGE_COMPUTE] = {SpvExecutionModelGLCompute, describe_plain_stage, COMPUTE_IN, NOWHERE},
    [HLSL_STAGE_AMPLIFICATION] = {SpvExecutionModelTaskEXT, describe_plain_stage, AMPLIFICATION_IN,
                                  NOWHERE},
    [HLSL_STAGE_MESH] = {SpvExecutionModelMeshEXT, .describe = spvb_hlsl_describe_mesh},
    [HLSL_STAGE_RAY_GENERATION] = {SpvExecutionModelRayGenerationKHR,
                                   .describe = spvb_hlsl_describe_ray_stage},
    [HLSL_STAGE_INTERSECTION] = {SpvExecutionModelIntersectionKHR,
                                 .describe = spvb_hlsl_describe_ray_stage},
    [HLSL_STAGE_ANY_HIT] = {SpvExecutionModelAnyHitKHR, .describe = spvb_hlsl_describe_ray_stage},
    [HLSL_STAGE_CLOSEST_HIT] = {SpvExecutionModelClosestHitKHR,
                                .describe = spvb_hlsl_describe_ray_stage},
    [HLSL_STAGE_MISS] = {SpvExecutionModelMissKHR, .describe = spvb_hlsl_describe_ray_stage},
    [HLSL_STAGE_CALLABLE] = {SpvExecutionModelCallableKHR,
                             .describe = spvb_hlsl_describe_ray_stage},
};

stage_signature spvb_hlsl_new_signature(hlsl_emitter *emitter, const hlsl_function *function)
{
    return (stage_signature){
        function, SPVB_NEW(&emitter->unit->arena, stage_parameter, function->parameters.count),
        NULL};
}

const stage_node *spvb_hlsl_describe_input(hlsl_emitter *emitter, const hlsl_variable *parameter,
                                           stage_point point)
{
    return parameter->qualifiers & HLSL_IN
               ? spvb_hlsl_describe_value(emitter, parameter, parameter->type, point, 0)
               : NULL;
}

void spvb_hlsl_describe_outputs(hlsl_emitter *emitter, stage_signature *signature,
                                stage_point point, uint32_t vertices)
{
    const hlsl_function *function = signature->function;
    const hlsl_variable *result = function->result;

    if (result->type->kind != HLSL_TYPE_VOID) {
        signature->result =
            spvb_hlsl_describe_value(emitter, result, result->type, point, vertices);
    }
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const hlsl_variable *parameter = function->parameters.items[i];
        stage_parameter *described = &signature->parameters[i];
        if ((parameter->qualifiers & HLSL_OUT) && !described->is_direct) {
            described->output =
                spvb_hlsl_describe_value(emitter, parameter, parameter->type, point, vertices);
        }
    }
}

static void describe_plain_stage(hlsl_emitter *emitter)
{
    const struct stage_row *row = &stage_rows[emitter->entry_point->stage];
    stage_signature *signature = &emitter->stages->entry;
    const hlsl_variables *parameters = &signature->function->parameters;

    for (uint32_t i = 0; i < parameters->count; i++) {
        signature->parameters[i].input =
            spvb_hlsl_describe_input(emitter, parameters->items[i], row->input);
    }
    spvb_hlsl_describe_outputs(emitter, signature, row->output, 0);
}

/* An `inout` parameter comes from an input and goes to an output. */
static spvb_id load_input(hlsl_emitter *emitter, const void *state)
{
    return spvb_hlsl_load(emitter, ((hlsl_reference *const *)state)[0]);
}

static void store_output(hlsl_emitter *emitter, const void *state, spvb_id value)
{
    spvb_hlsl_store(emitter, ((hlsl_reference *const *)state)[1], value);
}

static hlsl_entry_argument argument_for(hlsl_emitter *emitter, const hlsl_variable *parameter,
                                        const stage_parameter *described, spvb_id vertex)
{
    static const hlsl_accessors both_ways = {.load = load_input, .store = store_output};
    const stage_node *input = described->input;
    const stage_node *output = described->output;

    if (described->place.handle) {
        return (hlsl_entry_argument){
            spvb_hlsl_reference_to(emitter, parameter->type, described->place),
            described->is_direct};
    }
    if (!input) {
        return (hlsl_entry_argument){spvb_hlsl_node_reference(emitter, output, vertex),
                                     described->is_direct};
    }
    if (!output) {
        /* An input is read where it is used, so that an unused one is never declared. But a
         * debugger can show the parameter's name only on a copy. */
        bool needs_copy = emitter->unit->options.debug_level == SPVB_DEBUG_FULL ||
                          parameter->is_written ||
                          (parameter->is_indexed_at_run_time && input->has_struct_array);
        return (hlsl_entry_argument){spvb_hlsl_node_reference(emitter, input, SPVB_NO_ID),
                                     !needs_copy};
    }
    hlsl_reference **ends = SPVB_NEW(&emitter->unit->arena, hlsl_reference *, 2);
    ends[0] = spvb_hlsl_node_reference(emitter, input, SPVB_NO_ID);
    ends[1] = spvb_hlsl_node_reference(emitter, output, vertex);
    return (hlsl_entry_argument){
        spvb_hlsl_reference_through(emitter, parameter->type, &both_ways, (const void *)ends),
        false};
}

void spvb_hlsl_call_signature(hlsl_emitter *emitter, const stage_signature *signature,
                              spvb_id vertex)
{
    const hlsl_variables *parameters = &signature->function->parameters;
    hlsl_entry_argument *arguments =
        SPVB_NEW(&emitter->unit->arena, hlsl_entry_argument, parameters->count);

    for (uint32_t i = 0; i < parameters->count; i++) {
        arguments[i] =
            argument_for(emitter, parameters->items[i], &signature->parameters[i], vertex);
    }
    spvb_id result = spvb_hlsl_emit_entry_call(emitter, signature->function, arguments);
    if (signature->result) {
        spvb_hlsl_store(emitter, spvb_hlsl_node_reference(emitter, signature->result, vertex),
                        result);
    }
}

bool spvb_hlsl_names_extension(const hlsl_unit *unit, const char *extension)
{
    for (uint32_t i = 0; i < unit->options.extensions.count; i++) {
        if (strcmp(unit->options.extensions.items[i], extension) == 0) {
            return true;
        }
    }
    return false;
}

/* As in DXC, mesh shaders use NVIDIA's extension if the target is too old for the EXT one, or if
 * only that is named. */
static SpvExecutionModel choose_model(hlsl_emitter *emitter)
{
    const hlsl_unit *unit = emitter->unit;
    SpvExecutionModel model = stage_rows[emitter->entry_point->stage].model;

    if (model != SpvExecutionModelMeshEXT && model != SpvExecutionModelTaskEXT) {
        return model;
    }
    emitter->stages->has_nv_mesh = unit->options.spirv_version < HLSL_SPIRV_1_4 ||
                                   (spvb_hlsl_names_extension(unit, "SPV_NV_mesh_shader") &&
                                    !spvb_hlsl_names_extension(unit, "SPV_EXT_mesh_shader"));
    if (!emitter->stages->has_nv_mesh) {
        return model;
    }
    return model == SpvExecutionModelMeshEXT ? SpvExecutionModelMeshNV : SpvExecutionModelTaskNV;
}

static void emit_body(hlsl_emitter *emitter)
{
    hlsl_stage stage = emitter->entry_point->stage;

    if (stage == HLSL_STAGE_PIXEL && emitter->program->has_stage_intrinsics) {
        spvb_hlsl_find_interpolants(emitter);
    } else if (stage == HLSL_STAGE_AMPLIFICATION) {
        spvb_hlsl_find_task_payload(emitter);
    } else if (emitter->stages->stream_count > 1) {
        spvb_hlsl_find_streams(emitter);
    }
    spvb_hlsl_keep_interface(emitter);
    spvb_hlsl_emit_initializers(emitter);
    if (stage == HLSL_STAGE_HULL) {
        spvb_hlsl_call_hull(emitter);
    } else {
        spvb_hlsl_call_signature(emitter, &emitter->stages->entry, SPVB_NO_ID);
    }
}

void spvb_hlsl_emit_entry_point(hlsl_emitter *emitter, const hlsl_entry_point *entry_point)
{
    hlsl_unit *unit = emitter->unit;
    const hlsl_function *function = entry_point->function;
    const char *name = unit->options.entry_point_rename;
    uint32_t error_count = unit->error_count;

    if (!name || unit->options.stage == HLSL_STAGE_LIBRARY) {
        name = function->name->text;
    }
    emitter->entry_point = entry_point;
    emitter->stages = HLSL_NEW(unit, hlsl_stage_state);
    emitter->stages->entry = spvb_hlsl_new_signature(emitter, function);
    spvb_hlsl_set_span(emitter->module, function->span);
    emitter->wrapper = spvb_entry_begin(emitter->module, choose_model(emitter), name);

    spvb_hlsl_emit_modes(emitter);
    stage_rows[entry_point->stage].describe(emitter);
    if (unit->error_count == error_count) {
        spvb_hlsl_assign_locations(emitter);
    }
    if (unit->error_count == error_count) {
        emit_body(emitter);
    }
    spvb_function_end(emitter->module);
}
