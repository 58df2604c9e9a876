/* Mesh and amplification shaders, for SPV_EXT_mesh_shader or SPV_NV_mesh_shader. */
#include "frontend-hlsl/emit/intrinsics/intrinsics.h"
#include "frontend-hlsl/emit/stages/stages.h"

/* The parameters of a mesh shader that a qualifier marks. */
typedef struct mesh_parameters {
    const hlsl_variable *vertices;
    const hlsl_variable *indices;
    const hlsl_variable *primitives;
    const hlsl_variable *payload;
} mesh_parameters;

/* NVIDIA's payload has a variable for each field, at the offset that a buffer would give it. */
static const stage_node *describe_nv_payload(hlsl_emitter *emitter,
                                             const hlsl_variable *declaration,
                                             const hlsl_type *type, stage_point point)
{
    const stage_variables *all = &emitter->stages->variables;
    uint32_t first = all->count;
    const stage_node *node = spvb_hlsl_describe_value(emitter, declaration, type, point, 0);
    uint32_t count = all->count - first;
    spvb_member *members = SPVB_NEW(&emitter->unit->arena, spvb_member, count);

    for (uint32_t i = 0; i < count; i++) {
        members[i].type = spvb_hlsl_stage_type(emitter, all->items[first + i]->type);
    }
    spvb_id fields = spvb_type_struct(emitter->module, NULL, members, count);
    for (uint32_t i = 0; i < count; i++) {
        all->items[first + i]->payload_offset =
            spvb_offset_of(emitter->module, fields, SPVB_LAYOUT_RELAXED_STD430, i);
    }
    return node;
}

static stage_parameter describe_payload(hlsl_emitter *emitter, const hlsl_variable *declaration,
                                        const hlsl_type *type, stage_point point)
{
    stage_parameter payload = {.is_direct = !declaration->is_written};

    if (type->has_objects) {
        spvb_hlsl_error(emitter->unit, declaration->span, "a payload cannot hold resources");
    } else if (emitter->stages->has_nv_mesh) {
        payload.input = describe_nv_payload(emitter, declaration, type, point);
    } else {
        payload.place = spvb_variable(
            emitter->module, declaration->name ? declaration->name->text : NULL,
            SpvStorageClassTaskPayloadWorkgroupEXT, spvb_hlsl_emit_type(emitter, type), SPVB_NO_ID);
    }
    return payload;
}

static const stage_node *describe_indices(hlsl_emitter *emitter, const hlsl_variable *parameter,
                                          uint32_t corners)
{
    static const SpvBuiltIn builtins[] = {SpvBuiltInPrimitivePointIndicesEXT,
                                          SpvBuiltInPrimitiveLineIndicesEXT,
                                          SpvBuiltInPrimitiveTriangleIndicesEXT};
    const hlsl_type *type = parameter->type->element;
    uint32_t count = parameter->type->length;
    stage_variable *variable = HLSL_NEW(emitter->unit, stage_variable);
    stage_node *node = HLSL_NEW(emitter->unit, stage_node);
    stage_builtin builtin = {builtins[corners - 1], HLSL_UINT, corners > 1 ? AS_VECTOR : AS_SCALAR,
                             corners};

    if (type->kind > HLSL_TYPE_VECTOR || type->scalar != HLSL_UINT || type->leaf_count != corners) {
        spvb_hlsl_error(emitter->unit, parameter->span,
                        "for this output topology, 'indices' must be an array of uint%.0u",
                        corners > 1 ? corners : 0);
    }
    if (emitter->stages->has_nv_mesh) {
        builtin =
            (stage_builtin){SpvBuiltInPrimitiveIndicesNV, HLSL_UINT, AS_ARRAY, count * corners};
    }
    *variable = (stage_variable){.declaration = parameter,
                                 .type = type,
                                 .point = MESH_VERTEX_OUT,
                                 .vertices = emitter->stages->has_nv_mesh ? 0 : count,
                                 .is_builtin = true,
                                 .builtin = builtin};
    *node = (stage_node){.type = type, .variable = variable, .vertices = count};
    return node;
}

static bool claim(hlsl_emitter *emitter, const hlsl_variable **role, const hlsl_variable *parameter,
                  const char *name)
{
    const hlsl_type *type = parameter->type;
    bool is_payload = parameter->qualifiers & HLSL_PAYLOAD;
    const hlsl_variable *earlier = *role;

    *role = parameter;
    if (earlier) {
        spvb_hlsl_error(emitter->unit, parameter->span, "only one parameter can be '%s'", name);
    } else if ((parameter->qualifiers & HLSL_DIRECTION) != (is_payload ? HLSL_IN : HLSL_OUT)) {
        spvb_hlsl_error(emitter->unit, parameter->span, "'%s' must be an '%s' parameter", name,
                        is_payload ? "in" : "out");
    } else if (!is_payload && (type->kind != HLSL_TYPE_ARRAY || !type->length ||
                               type->element->kind == HLSL_TYPE_ARRAY)) {
        spvb_hlsl_error(emitter->unit, parameter->span,
                        "'%s' must be an array with one dimension and a size", name);
    } else {
        return true;
    }
    return false;
}

static stage_parameter describe_parameter(hlsl_emitter *emitter, const hlsl_variable *parameter,
                                          mesh_parameters *found, uint32_t corners)
{
    const hlsl_type *type = parameter->type;
    stage_parameter described = {.is_direct = true};

    if (parameter->qualifiers & HLSL_VERTICES) {
        if (claim(emitter, &found->vertices, parameter, "vertices")) {
            described.output = spvb_hlsl_describe_value(emitter, parameter, type->element,
                                                        MESH_VERTEX_OUT, type->length);
        }
    } else if (parameter->qualifiers & HLSL_PRIMITIVES) {
        if (claim(emitter, &found->primitives, parameter, "primitives")) {
            described.output = spvb_hlsl_describe_value(emitter, parameter, type->element,
                                                        MESH_PRIMITIVE_OUT, type->length);
        }
    } else if (parameter->qualifiers & HLSL_INDICES) {
        if (claim(emitter, &found->indices, parameter, "indices") && corners) {
            described.output = describe_indices(emitter, parameter, corners);
        }
    } else if (!(parameter->qualifiers & HLSL_PAYLOAD)) {
        described =
            (stage_parameter){.input = spvb_hlsl_describe_input(emitter, parameter, MESH_IN)};
    } else if (claim(emitter, &found->payload, parameter, "payload")) {
        described = describe_payload(emitter, parameter, type, TASK_IN);
    }
    return described;
}

void spvb_hlsl_describe_mesh(hlsl_emitter *emitter)
{
    stage_signature *signature = &emitter->stages->entry;
    const hlsl_function *function = signature->function;
    uint32_t corners = spvb_hlsl_mesh_topology(emitter);
    mesh_parameters found = {0};

    for (uint32_t i = 0; i < function->parameters.count; i++) {
        signature->parameters[i] =
            describe_parameter(emitter, function->parameters.items[i], &found, corners);
    }
    spvb_hlsl_describe_outputs(emitter, signature, NOWHERE, 0);
    if (!found.vertices || !found.indices) {
        spvb_hlsl_error(emitter->unit, function->span,
                        "a mesh shader needs a parameter such as '%s'",
                        found.vertices ? "out indices uint3 triangles[64]"
                                       : "out vertices Vertex vertices[64]");
        return;
    }
    if (found.primitives && found.primitives->type->length != found.indices->type->length) {
        spvb_hlsl_error(emitter->unit, found.primitives->span,
                        "'primitives' must have as many elements as 'indices'");
    }
    emitter->stages->mesh_outputs[0] = found.vertices->type->length;
    emitter->stages->mesh_outputs[1] = found.indices->type->length;
    spvb_hlsl_set_mode_to(emitter, SpvExecutionModeOutputVertices, found.vertices->type->length);
    spvb_hlsl_set_mode_to(emitter, SpvExecutionModeOutputPrimitivesEXT,
                          found.indices->type->length);
}

static void store_nv_count(hlsl_emitter *emitter, SpvBuiltIn builtin, spvb_id count)
{
    spvb_module *module = emitter->module;

    spvb_store(module,
               spvb_builtin_as(module, builtin, SpvStorageClassOutput, spvb_type_uint(module, 32)),
               count);
}

/* NVIDIA's extension has no rule against too high a count, and DXC takes one. */
static spvb_id emit_mesh_count(hlsl_emitter *emitter, const hlsl_expression *call, uint32_t index)
{
    const hlsl_expression *count = call->operands[index];
    uint32_t most = emitter->stages->mesh_outputs[index];

    if (!emitter->stages->has_nv_mesh && most && count->kind == HLSL_CONSTANT &&
        count->numbers->bits > most) {
        spvb_hlsl_error(emitter->unit, count->span,
                        "this count is past the %u %s that the entry point declares", most,
                        index ? "primitives" : "vertices");
    }
    return spvb_hlsl_emit_value(emitter, count);
}

spvb_id spvb_hlsl_set_mesh_counts(intrinsic_call *call)
{
    hlsl_emitter *emitter = call->emitter;
    spvb_id vertices = emit_mesh_count(emitter, call->expression, 0);
    spvb_id primitives = emit_mesh_count(emitter, call->expression, 1);

    if (emitter->stages->has_nv_mesh) {
        store_nv_count(emitter, SpvBuiltInPrimitiveCountNV, primitives);
    } else {
        spvb_op_set_mesh_outputs_ext(emitter->module, vertices, primitives);
    }
    return SPVB_NO_ID;
}

/* Finds a groupshared variable that can be the payload itself, which saves a copy. Every
 * DispatchMesh must pass it, and the module must have no other entry point or export, since those
 * could not use a payload variable. */
void spvb_hlsl_find_task_payload(hlsl_emitter *emitter)
{
    const hlsl_program *program = emitter->program;
    const hlsl_variable *found = NULL;

    if (emitter->stages->has_nv_mesh || program->entry_points.count + program->exports.count > 1) {
        return;
    }
    hlsl_expression_list calls = spvb_hlsl_list_stage_calls(emitter);
    for (uint32_t i = 0; i < calls.count; i++) {
        const hlsl_expression *call = calls.items[i];
        if (call->kind != HLSL_INTRINSIC || call->intrinsic->codes[1] != HLSL_DISPATCH_MESH) {
            return;
        }
        const hlsl_expression *payload = call->operands[3];
        if (payload->kind != HLSL_VARIABLE ||
            payload->variable->storage != HLSL_STORAGE_GROUPSHARED ||
            (found && found != payload->variable)) {
            return;
        }
        found = payload->variable;
    }
    emitter->stages->shared_payload = found;
}

SpvStorageClass spvb_hlsl_groupshared_storage(const hlsl_emitter *emitter,
                                              const hlsl_variable *variable)
{
    return emitter->stages && emitter->stages->shared_payload == variable
               ? SpvStorageClassTaskPayloadWorkgroupEXT
               : SpvStorageClassWorkgroup;
}

static void synchronize_group(hlsl_emitter *emitter)
{
    spvb_barrier(emitter->module, SpvScopeWorkgroup, SpvScopeWorkgroup, SPVB_WORKGROUP_MEMORY);
}

/* Copies the argument into the payload variable. The first invocation does it, after the
 * barrier. */
static void copy_payload(hlsl_emitter *emitter, const hlsl_expression *payload)
{
    spvb_module *module = emitter->module;
    hlsl_stage_state *stages = emitter->stages;
    const hlsl_reference *source = spvb_hlsl_emit_reference(emitter, payload);

    if (!stages->task_payload_type) {
        hlsl_variable *declaration = HLSL_NEW(emitter->unit, hlsl_variable);
        *declaration = (hlsl_variable){.name = spvb_hlsl_name(emitter->unit, "payload"),
                                       .span = payload->span};
        stages->task_payload_type = payload->type;
        stages->task_payload = describe_payload(emitter, declaration, payload->type, TASK_OUT);
    }
    if (stages->task_payload_type != payload->type) {
        spvb_hlsl_error(emitter->unit, payload->span, "an earlier call has a payload of type '%s'",
                        spvb_hlsl_type_name(emitter->unit, stages->task_payload_type));
    }
    if (emitter->unit->error_count) {
        return;
    }
    spvb_id invocation = spvb_load(module, spvb_builtin(module, SpvBuiltInLocalInvocationIndex));
    spvb_if(module, spvb_equal(module, invocation, spvb_hlsl_word(emitter, 0)));
    spvb_id value = spvb_hlsl_load(emitter, source);
    spvb_hlsl_store(
        emitter,
        stages->has_nv_mesh
            ? spvb_hlsl_node_reference(emitter, stages->task_payload.input, SPVB_NO_ID)
            : spvb_hlsl_reference_to(emitter, payload->type, stages->task_payload.place),
        value);
    spvb_end_if(module);
}

spvb_id spvb_hlsl_dispatch_mesh(intrinsic_call *call)
{
    hlsl_emitter *emitter = call->emitter;
    spvb_module *module = call->module;
    hlsl_expression *const *operands = call->expression->operands;
    spvb_id groups[3];

    for (uint32_t i = 0; i < 3; i++) {
        groups[i] = spvb_hlsl_emit_value(emitter, operands[i]);
    }
    synchronize_group(emitter);
    if (!emitter->stages->shared_payload) {
        copy_payload(emitter, operands[3]);
    }
    if (emitter->stages->has_nv_mesh) {
        store_nv_count(
            emitter, SpvBuiltInTaskCountNV,
            spvb_multiply(module, groups[0], spvb_multiply(module, groups[1], groups[2])));
    } else if (!emitter->unit->error_count) {
        spvb_place payload =
            emitter->stages->shared_payload
                ? spvb_hlsl_atomic_place(emitter, spvb_hlsl_emit_reference(emitter, operands[3]))
                : emitter->stages->task_payload.place;
        spvb_op_emit_mesh_tasks_ext(module, groups[0], groups[1], groups[2],
                                    spvb_address(module, payload));
    }
    return SPVB_NO_ID;
}
