/* The entry points of ray tracing. Their parameters are payloads and hit attributes, in storage
 * classes of their own, and have no semantics or locations. */
#include "frontend-hlsl/emit/stages/stages.h"

typedef struct ray_signature {
    uint32_t count;
    SpvStorageClass storage[2];
    const char *description;
} ray_signature;

static ray_signature signature_of(hlsl_stage stage)
{
    switch (stage) {
    case HLSL_STAGE_ANY_HIT:
    case HLSL_STAGE_CLOSEST_HIT:
        return (ray_signature){
            2,
            {SpvStorageClassIncomingRayPayloadKHR, SpvStorageClassHitAttributeKHR},
            "an 'inout' payload and 'in' attributes"};
    case HLSL_STAGE_MISS:
        return (ray_signature){1, {SpvStorageClassIncomingRayPayloadKHR}, "one 'inout' payload"};
    case HLSL_STAGE_CALLABLE:
        return (ray_signature){
            1, {SpvStorageClassIncomingCallableDataKHR}, "one 'inout' parameter"};
    default:
        return (ray_signature){.description = "no parameters"};
    }
}

/* The two extensions share their execution models, so postprocess cannot tell which is meant. */
static void choose_extension(hlsl_emitter *emitter)
{
    if (spvb_hlsl_names_extension(emitter->unit, "SPV_NV_ray_tracing")) {
        spvb_op_capability(emitter->module, SpvCapabilityRayTracingNV);
    } else if (emitter->unit->options.spirv_version >= HLSL_SPIRV_1_4) {
        spvb_op_capability(emitter->module, SpvCapabilityRayTracingKHR);
    } else {
        spvb_hlsl_error(emitter->unit, emitter->entry_point->function->span,
                        "ray tracing needs -fspv-target-env=vulkan1.1spirv1.4 or later");
    }
}

void spvb_hlsl_describe_ray_stage(hlsl_emitter *emitter)
{
    stage_signature *signature = &emitter->stages->entry;
    const hlsl_function *function = signature->function;
    const char *stage = spvb_hlsl_stage_name(emitter->entry_point->stage);
    ray_signature wanted = signature_of(emitter->entry_point->stage);

    choose_extension(emitter);
    if (function->parameters.count != wanted.count ||
        function->result->type->kind != HLSL_TYPE_VOID) {
        spvb_hlsl_error(emitter->unit, function->span,
                        "this %s shader must take %s, and return void", stage, wanted.description);
        return;
    }
    for (uint32_t i = 0; i < wanted.count; i++) {
        const hlsl_variable *parameter = function->parameters.items[i];
        bool is_payload = i == 0;
        if ((parameter->qualifiers & HLSL_DIRECTION) !=
            (is_payload ? HLSL_IN | HLSL_OUT : HLSL_IN)) {
            spvb_hlsl_error(emitter->unit, parameter->span, "this %s shader must take %s", stage,
                            wanted.description);
        } else if (parameter->type->kind != HLSL_TYPE_STRUCT || parameter->type->has_objects) {
            spvb_hlsl_error(emitter->unit, parameter->span,
                            "this parameter must be a struct without resources, not '%s'",
                            spvb_hlsl_type_name(emitter->unit, parameter->type));
        } else {
            signature->parameters[i].is_direct = is_payload || !parameter->is_written;
            signature->parameters[i].place = spvb_variable(
                emitter->module, parameter->name ? parameter->name->text : NULL, wanted.storage[i],
                spvb_hlsl_emit_type(emitter, parameter->type), SPVB_NO_ID);
        }
    }
}
