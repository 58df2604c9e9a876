/* Intrinsics with side effects or that ask about the invocation: atomics, barriers, clip, printf,
 * the clock. */
#include "frontend-hlsl/check/objects.h"
#include "frontend-hlsl/emit/intrinsics/intrinsics.h"

/* `codes` has the spvb_atomic_operation. The old value goes to the last operand, and is stored only
 * if that is an output. */
spvb_id spvb_hlsl_atomic(intrinsic_call *call)
{
    spvb_place place = spvb_hlsl_atomic_place(call->emitter, call->reference);

    call->values[call->count - 1] =
        spvb_atomic(call->module, call->codes[0], place, call->values[1]);
    return SPVB_NO_ID;
}

spvb_id spvb_hlsl_compare_exchange(intrinsic_call *call)
{
    spvb_place place = spvb_hlsl_atomic_place(call->emitter, call->reference);

    call->values[call->count - 1] =
        spvb_atomic_compare_exchange(call->module, place, call->values[1], call->values[2]);
    return SPVB_NO_ID;
}

void spvb_hlsl_refuse_stage(hlsl_emitter *emitter, hlsl_span span, const char *name)
{
    spvb_hlsl_error(emitter->unit, span, "a %s shader cannot use '%s'",
                    spvb_hlsl_stage_name(spvb_hlsl_current_entry(emitter)->stage), name);
}

void spvb_hlsl_require_pixel_stage(hlsl_emitter *emitter, hlsl_span span, const char *name)
{
    if (spvb_hlsl_current_stage(emitter, HLSL_STAGE_PIXEL) != HLSL_STAGE_PIXEL) {
        spvb_hlsl_refuse_stage(emitter, span, name);
    }
}

/* `codes` has the memory scope, the kinds of memory, and whether the group's invocations also wait
 * for each other. */
spvb_id spvb_hlsl_barrier(intrinsic_call *call)
{
    hlsl_stage stage = spvb_hlsl_current_stage(call->emitter, HLSL_STAGE_COMPUTE);
    uint32_t memory = call->codes[1];
    bool synchronizes = call->codes[2];

    if (!spvb_hlsl_has_workgroups(stage)) {
        memory &= ~(uint32_t)SPVB_WORKGROUP_MEMORY;
        if (!memory || call->codes[0] == SpvScopeWorkgroup ||
            (synchronizes && stage != HLSL_STAGE_HULL)) {
            spvb_hlsl_refuse_stage(call->emitter, call->expression->span,
                                   call->expression->intrinsic->name);
            return SPVB_NO_ID;
        }
    }
    spvb_barrier(call->module, synchronizes ? SpvScopeWorkgroup : SpvScopeInvocation,
                 call->codes[0], memory);
    return SPVB_NO_ID;
}

static bool are_flags(const hlsl_expression *argument, uint32_t known)
{
    const hlsl_number *flags = spvb_hlsl_known_value(argument);

    return flags && argument->type->leaf_count == 1 &&
           spvb_hlsl_family(argument->type) != HLSL_FLOATING && flags->bits <= known;
}

/* `Barrier(what, how)`. Vulkan orders whole kinds of memory, so a barrier on one resource is one on
 * all writable resources. */
spvb_id spvb_hlsl_flagged_barrier(intrinsic_call *call)
{
    const hlsl_expression *what = call->expression->operands[0];
    const hlsl_expression *how = call->expression->operands[1];
    bool is_resource = what->type->kind == HLSL_TYPE_OBJECT &&
                       (what->type->object->flags & HLSL_OBJECT_IS_WRITABLE);

    if (!(is_resource || are_flags(what, HLSL_ALL_MEMORY)) ||
        !are_flags(how, HLSL_GROUP_SYNC | HLSL_GROUP_SCOPE | HLSL_DEVICE_SCOPE)) {
        spvb_hlsl_error(call->emitter->unit, call->expression->span,
                        "'Barrier' takes a writable resource or a constant such as UAV_MEMORY, "
                        "and a constant such as GROUP_SYNC | GROUP_SCOPE");
        return SPVB_NO_ID;
    }
    uint64_t kinds = is_resource ? HLSL_UAV_MEMORY : spvb_hlsl_known_value(what)->bits;
    uint64_t flags = spvb_hlsl_known_value(how)->bits;
    uint16_t codes[3] = {flags & HLSL_DEVICE_SCOPE ? SpvScopeDevice : SpvScopeWorkgroup, 0,
                         flags & HLSL_GROUP_SYNC};

    if (kinds & HLSL_UAV_MEMORY) {
        codes[1] |= SPVB_BUFFER_MEMORY | SPVB_IMAGE_MEMORY;
    }
    if (kinds & HLSL_GROUP_SHARED_MEMORY) {
        codes[1] |= SPVB_WORKGROUP_MEMORY;
    }
    if (!(flags & (HLSL_GROUP_SCOPE | HLSL_DEVICE_SCOPE))) {
        codes[1] = 0;
    }
    intrinsic_call plain = *call;
    plain.codes = codes;
    return codes[1] || codes[2] ? spvb_hlsl_barrier(&plain) : SPVB_NO_ID;
}

spvb_id spvb_hlsl_clip(intrinsic_call *call)
{
    spvb_module *module = call->module;

    spvb_if(module, spvb_any(module, spvb_less(module, call->values[0],
                                               float_like(call, call->values[0], 0))));
    spvb_hlsl_emit_discard(call->emitter, call->expression->span);
    spvb_end_if(module);
    return SPVB_NO_ID;
}

spvb_id spvb_hlsl_clock(intrinsic_call *call)
{
    return spvb_op_read_clock_khr(call->module, call->type, call->values[0]);
}

spvb_id spvb_hlsl_is_helper(intrinsic_call *call)
{
    if (spvb_hlsl_current_stage(call->emitter, HLSL_STAGE_PIXEL) != HLSL_STAGE_PIXEL) {
        return spvb_constant_bool(call->module, false);
    }
    return spvb_op_is_helper_invocation_ext(call->module, call->type);
}

spvb_id spvb_hlsl_is_resident(intrinsic_call *call)
{
    return spvb_op_image_sparse_texels_resident(call->module, call->type, call->values[0]);
}

spvb_id spvb_hlsl_non_uniform(intrinsic_call *call)
{
    return spvb_non_uniform(call->module, call->values[0]);
}

spvb_id spvb_hlsl_print(intrinsic_call *call)
{
    const hlsl_expression *format = call->expression->operands[0];
    uint32_t count = call->expression->operand_count - 1;
    spvb_id *values = SPVB_NEW(&call->emitter->unit->arena, spvb_id, count);

    if (format->kind == HLSL_VARIABLE) {
        format = format->variable->initializer;
    }
    if (format->kind != HLSL_STRING) {
        spvb_hlsl_error(call->emitter->unit, format->span,
                        "the format of 'printf' must be a literal");
        return SPVB_NO_ID;
    }
    for (uint32_t i = 0; i < count; i++) {
        values[i] = spvb_hlsl_emit_value(call->emitter, call->expression->operands[i + 1]);
    }
    spvb_op_debug_printf(call->module, spvb_op_string(call->module, format->string), values, count);
    return SPVB_NO_ID;
}
