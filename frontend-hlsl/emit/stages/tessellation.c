/* Hull and domain shaders. */
#include "frontend-hlsl/emit/stages/stages.h"

static uint32_t patch_size(const hlsl_type *patch)
{
    return (uint32_t)patch->arguments.items[1].value;
}

static const stage_node *describe_patch(hlsl_emitter *emitter, const hlsl_variable *parameter,
                                        stage_point point)
{
    uint32_t size = patch_size(parameter->type);

    if (parameter->qualifiers & HLSL_OUT) {
        spvb_hlsl_error(emitter->unit, parameter->span, "a patch can only be an 'in' parameter");
    }
    return spvb_hlsl_describe_value(emitter, parameter, parameter->type->element, point, size);
}

/* Returns the patch of that kind, or NULL. */
static const stage_node *describe_inputs(hlsl_emitter *emitter, hlsl_object_kind patch_kind,
                                         stage_point patch_point, stage_point other_point)
{
    stage_signature *signature = &emitter->stages->entry;
    const stage_node *patch = NULL;

    for (uint32_t i = 0; i < signature->function->parameters.count; i++) {
        const hlsl_variable *parameter = signature->function->parameters.items[i];
        if (spvb_hlsl_is_object(parameter->type, patch_kind)) {
            patch = describe_patch(emitter, parameter, patch_point);
            signature->parameters[i] = (stage_parameter){.input = patch, .is_direct = true};
        } else {
            signature->parameters[i].input =
                spvb_hlsl_describe_input(emitter, parameter, other_point);
        }
    }
    return patch;
}

void spvb_hlsl_describe_domain(hlsl_emitter *emitter)
{
    describe_inputs(emitter, HLSL_OBJECT_OUTPUT_PATCH, DOMAIN_POINT_IN, DOMAIN_IN);
    spvb_hlsl_describe_outputs(emitter, &emitter->stages->entry, DOMAIN_OUT, 0);
}

/* The patch constant function sees the control points that the entry function reads or returns. */
static stage_parameter share_patch(hlsl_emitter *emitter, const hlsl_variable *parameter,
                                   const stage_node *patch)
{
    hlsl_unit *unit = emitter->unit;

    if (!patch) {
        spvb_hlsl_error(unit, parameter->span, "there is no output patch: '%s' returns nothing",
                        emitter->entry_point->function->name->text);
    } else if (patch->type != parameter->type->element ||
               patch->vertices != patch_size(parameter->type)) {
        spvb_hlsl_error(unit, parameter->span, "this patch must match that of '%s': %u of '%s'",
                        emitter->entry_point->function->name->text, patch->vertices,
                        spvb_hlsl_type_name(unit, patch->type));
    }
    return (stage_parameter){.input = patch, .is_direct = true};
}

static void describe_patch_constants(hlsl_emitter *emitter, const stage_node *input_patch)
{
    stage_signature *signature = &emitter->stages->patch_constants;

    *signature = spvb_hlsl_new_signature(emitter, emitter->entry_point->patch_constants);
    for (uint32_t i = 0; i < signature->function->parameters.count; i++) {
        const hlsl_variable *parameter = signature->function->parameters.items[i];
        if (spvb_hlsl_is_object(parameter->type, HLSL_OBJECT_INPUT_PATCH)) {
            input_patch =
                input_patch ? input_patch : describe_patch(emitter, parameter, HULL_POINT_IN);
            signature->parameters[i] = share_patch(emitter, parameter, input_patch);
        } else if (spvb_hlsl_is_object(parameter->type, HLSL_OBJECT_OUTPUT_PATCH)) {
            signature->parameters[i] =
                share_patch(emitter, parameter, emitter->stages->entry.result);
        } else {
            signature->parameters[i].input = spvb_hlsl_describe_input(emitter, parameter, PATCH_IN);
        }
    }
    spvb_hlsl_describe_outputs(emitter, signature, PATCH_OUT, 0);
}

void spvb_hlsl_describe_hull(hlsl_emitter *emitter)
{
    const hlsl_attribute *attribute = spvb_hlsl_required_attribute(
        emitter, HLSL_ATTRIBUTE_OUTPUT_CONTROL_POINTS, "[outputcontrolpoints(3)]");
    uint32_t count = spvb_hlsl_attribute_number(attribute, 0, 1);

    if (count > HLSL_MAX_CONTROL_POINTS) {
        spvb_hlsl_error(emitter->unit, attribute->span, "a patch has at most %u control points",
                        HLSL_MAX_CONTROL_POINTS);
    }
    /* Direct3D allows none, but in Vulkan each control point is an invocation. */
    count = count ? count : 1;
    spvb_hlsl_set_mode_to(emitter, SpvExecutionModeOutputVertices, count);
    const stage_node *input_patch =
        describe_inputs(emitter, HLSL_OBJECT_INPUT_PATCH, HULL_POINT_IN, HULL_IN);
    spvb_hlsl_describe_outputs(emitter, &emitter->stages->entry, HULL_POINT_OUT, count);
    describe_patch_constants(emitter, input_patch);
}

/* Each invocation computes its control point. After a barrier, the first runs the patch constant
 * function. */
void spvb_hlsl_call_hull(hlsl_emitter *emitter)
{
    spvb_module *module = emitter->module;
    spvb_id invocation = spvb_load(module, spvb_builtin(module, SpvBuiltInInvocationId));

    spvb_hlsl_call_signature(emitter, &emitter->stages->entry, invocation);
    spvb_id semantics = spvb_hlsl_word(emitter, SpvMemorySemanticsMaskNone);
    spvb_id memory = spvb_hlsl_word(emitter, SpvScopeInvocation);
    spvb_op_control_barrier(module, spvb_hlsl_word(emitter, SpvScopeWorkgroup), memory, semantics);
    spvb_if(module, spvb_equal(module, invocation, spvb_hlsl_word(emitter, 0)));
    spvb_hlsl_call_signature(emitter, &emitter->stages->patch_constants, SPVB_NO_ID);
    spvb_end_if(module);
}
