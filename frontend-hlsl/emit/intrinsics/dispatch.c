/* Emits a call of an intrinsic: evaluates the operands, calls the function that its row names, and
 * stores the outputs. */
#include "frontend-hlsl/emit/intrinsics/intrinsics.h"

#include <string.h>

spvb_id spvb_hlsl_shape_with(const intrinsic_call *call, hlsl_scalar scalar)
{
    hlsl_emitter *emitter = call->emitter;

    return spvb_hlsl_emit_type(
        emitter, spvb_hlsl_with_scalar(emitter->program->types, call->generic, scalar));
}

static bool is_output(const intrinsic_call *call, uint32_t index)
{
    return call->expression->operands[index]->kind == HLSL_OUTPUT;
}

/* The type of operand `index`, or with `count` of the result, for the row or scalar that is being
 * emitted. */
static const hlsl_type *type_at(const intrinsic_call *call, uint32_t index)
{
    const hlsl_expression *expression = call->expression;
    const hlsl_type *whole =
        index < call->count ? expression->operands[index]->type : expression->type;

    return whole->kind == HLSL_TYPE_VOID
               ? whole
               : spvb_hlsl_with_scalar(call->emitter->program->types, call->generic, whole->scalar);
}

spvb_id spvb_hlsl_by_scalars(intrinsic_call *call, intrinsic_function *function)
{
    hlsl_emitter *emitter = call->emitter;
    spvb_id parts[MOST_OPERANDS + 1][4];

    if (call->generic->kind <= HLSL_TYPE_SCALAR) {
        return function(call);
    }
    for (uint32_t index = 0; index < spvb_hlsl_part_count(call->generic); index++) {
        intrinsic_call part = *call;
        part.generic = spvb_hlsl_part_type(emitter->program->types, call->generic, index);
        part.type = spvb_hlsl_emit_type(emitter, type_at(&part, call->count));
        for (uint32_t i = 0; i < call->count; i++) {
            part.values[i] = is_output(call, i) ? SPVB_NO_ID
                                                : spvb_hlsl_emit_part(emitter, type_at(call, i),
                                                                      call->values[i], index);
        }
        parts[call->count][index] = spvb_hlsl_by_scalars(&part, function);
        for (uint32_t i = 0; i < call->count; i++) {
            parts[i][index] = part.values[i];
        }
    }
    for (uint32_t i = 0; i < call->count; i++) {
        call->values[i] = is_output(call, i)
                              ? spvb_hlsl_emit_whole(emitter, type_at(call, i), parts[i])
                              : call->values[i];
    }
    const hlsl_type *result = type_at(call, call->count);
    return result->kind == HLSL_TYPE_VOID
               ? SPVB_NO_ID
               : spvb_hlsl_emit_whole(emitter, result, parts[call->count]);
}

/* `codes` has SpvOpAll or SpvOpAny. */
spvb_id spvb_hlsl_all_or_any(intrinsic_call *call)
{
    return (call->codes[0] == SpvOpAll ? spvb_all : spvb_any)(call->module, call->values[0]);
}

/* Calls the function that the intrinsic's row names. A switch, since an array of pointers would
 * cost a relocation for each row when the program starts. */
static spvb_id call_function_of_row(intrinsic_call *call)
{
    switch (call->expression->intrinsic->line) {
#define CHECKER_ONLY(...)
#define INTRINSIC(name, signature, takes, kind, function, ...)                                     \
    case __LINE__:                                                                                 \
        return function(call);
#include "frontend-hlsl/check/intrinsics/table.h"
    default:
        return SPVB_NO_ID;
    }
}

static void evaluate_operands(intrinsic_call *call)
{
    const char *signature = call->expression->intrinsic->signature;
    uint32_t first = 0;

    if (strchr(signature, ':')[1] == '&') {
        call->reference =
            spvb_hlsl_emit_reference(call->emitter, call->expression->operands[first++]);
    }
    for (uint32_t i = first; i < call->count; i++) {
        if (!is_output(call, i)) {
            call->values[i] = spvb_hlsl_emit_value(call->emitter, call->expression->operands[i]);
        }
    }
}

static spvb_id call_with_values(intrinsic_call *call)
{
    const hlsl_expression *expression = call->expression;

    call->type = spvb_hlsl_emit_type(call->emitter, expression->type);
    call->generic = expression->operand_count ? expression->operands[0]->type : expression->type;
    /* A variadic intrinsic evaluates its operands itself. */
    call->count = strchr(expression->intrinsic->signature, '*') ? 0 : expression->operand_count;
    evaluate_operands(call);
    spvb_id result = call_function_of_row(call);
    for (uint32_t i = 0; i < call->count; i++) {
        if (is_output(call, i)) {
            spvb_hlsl_emit_output(call->emitter, expression->operands[i], call->values[i]);
        }
    }
    return result;
}

static spvb_id call_in_own_stage(intrinsic_call *call)
{
    const hlsl_entry_point *entry_point = spvb_hlsl_current_entry(call->emitter);
    const hlsl_expression *expression = call->expression;
    hlsl_stage stage = call->codes[0];

    if (entry_point && entry_point->stage == stage) {
        return call_function_of_row(call);
    }
    spvb_hlsl_error(call->emitter->unit, expression->span, "only %s shaders can call '%s'",
                    spvb_hlsl_stage_name(stage), expression->intrinsic->name);
    return expression->type->kind == HLSL_TYPE_VOID
               ? SPVB_NO_ID
               : spvb_undefined(call->module, spvb_hlsl_emit_type(call->emitter, expression->type));
}

spvb_id spvb_hlsl_emit_intrinsic(hlsl_emitter *emitter, const hlsl_expression *expression)
{
    const hlsl_intrinsic *row = expression->intrinsic;
    intrinsic_call call = {.emitter = emitter,
                           .module = emitter->module,
                           .expression = expression,
                           .codes = row->codes};

    if (row->kind == HLSL_INTRINSIC_WAVE && emitter->unit->options.spirv_version < HLSL_SPIRV_1_3) {
        spvb_hlsl_error(emitter->unit, expression->span,
                        "'%s' needs Vulkan 1.1; add -fspv-target-env=vulkan1.1", row->name);
    }
    switch (row->kind) {
    case HLSL_INTRINSIC_STAGE:
        return call_in_own_stage(&call);
    case HLSL_INTRINSIC_EXECUTION_MODE:
    case HLSL_INTRINSIC_RAY_CALL:
    case HLSL_INTRINSIC_RAY_STATE:
        return call_function_of_row(&call);
    default:
        return call_with_values(&call);
    }
}
