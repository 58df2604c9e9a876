/* Emits calls: evaluates the arguments, calls a specialization or inlines the body, and copies
 * outputs back from left to right. */
#include "frontend-hlsl/emit/calls/arguments.h"

static hlsl_call_context *context_for(hlsl_emitter *emitter, const hlsl_expression *call,
                                      const hlsl_passed_argument *arguments)
{
    hlsl_points_to *points_to = NULL;

    for (uint32_t i = 0; i < call->operand_count; i++) {
        const hlsl_expression *operand = call->operands[i];
        if (!operand->type->has_objects || !(arguments[i].value || arguments[i].is_shared)) {
            continue;
        }
        if (!points_to) {
            points_to = SPVB_NEW(&emitter->unit->arena, hlsl_points_to, call->operand_count);
        }
        points_to[i] = spvb_hlsl_value_points_to(emitter, operand, arguments[i].value);
    }
    return spvb_hlsl_call_context(emitter, call->function, points_to);
}

static spvb_id call_function(hlsl_emitter *emitter, hlsl_call_context *context,
                             hlsl_passed_argument *arguments)
{
    spvb_module *module = emitter->module;
    spvb_arena *arena = &emitter->unit->arena;
    const hlsl_variables *parameters = &context->function->parameters;
    const hlsl_access_path **paths = NULL;
    hlsl_ids values = {SPVB_NEW(arena, spvb_id, parameters->count + 1), 0, parameters->count + 1};

    for (uint32_t i = 0; i < parameters->count; i++) {
        const hlsl_type *type = parameters->items[i]->type;
        spvb_id value = arguments[i].value;
        if (arguments[i].path) {
            paths = paths ? paths : SPVB_NEW(arena, const hlsl_access_path *, parameters->count);
            paths[i] = arguments[i].path;
            spvb_hlsl_list_path_values(emitter, paths[i], &values);
            continue;
        }
        if (spvb_hlsl_takes_pointer(context->function, i)) {
            spvb_place copy = spvb_variable(module, NULL, SpvStorageClassFunction,
                                            spvb_hlsl_emit_type(emitter, type), value);
            arguments[i].copy = spvb_hlsl_reference_to(emitter, type, copy);
            value = spvb_address(module, copy);
        }
        SPVB_PUSH(arena, &values, value);
    }
    return spvb_call(module, spvb_hlsl_require_function(emitter, context, paths), values.items,
                     values.count);
}

static spvb_id inline_call(hlsl_emitter *emitter, hlsl_call_context *context,
                           hlsl_passed_argument *arguments)
{
    const hlsl_function *function = context->function;

    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const hlsl_variable *parameter = function->parameters.items[i];
        if (arguments[i].is_shared) {
            spvb_hlsl_bind_variable(emitter, parameter,
                                    arguments[i].path
                                        ? spvb_hlsl_follow_path(emitter, arguments[i].path)
                                        : arguments[i].reference);
            continue;
        }
        spvb_hlsl_define_local(emitter, parameter, arguments[i].value);
        if (spvb_hlsl_takes_pointer(function, i)) {
            arguments[i].copy = emitter->bodies->variables[parameter->number];
        }
    }
    return spvb_hlsl_emit_inlined(emitter, context);
}

static void copy_out(hlsl_emitter *emitter, const hlsl_expression *operand,
                     const hlsl_passed_argument *given)
{
    bool is_output = operand->kind == HLSL_OUTPUT;

    if (!given->copy || !given->reference || !(is_output || operand->is_writable)) {
        return;
    }
    spvb_id value = spvb_hlsl_load(emitter, given->copy);
    spvb_hlsl_store(emitter, given->reference,
                    is_output ? spvb_hlsl_emit_holding(emitter, operand->operands[2], value)
                              : value);
}

spvb_id spvb_hlsl_emit_call(hlsl_emitter *emitter, const hlsl_expression *call)
{
    hlsl_passed_argument *arguments = spvb_hlsl_emit_arguments(emitter, call);
    bool is_inlined = spvb_hlsl_pass_stage_variables(emitter, call);
    spvb_id result = SPVB_NO_ID;

    for (uint32_t i = 0; i < call->operand_count; i++) {
        is_inlined |= arguments[i].is_shared && !arguments[i].path;
    }
    hlsl_call_context *context = context_for(emitter, call, arguments);
    hlsl_span outer_span = spvb_hlsl_set_debug_span(emitter, call->span);
    if (is_inlined) {
        spvb_debug_scope(emitter->module);
        result = inline_call(emitter, context, arguments);
        spvb_debug_end_scope(emitter->module);
    } else {
        result = call_function(emitter, context, arguments);
    }
    spvb_hlsl_set_debug_span(emitter, outer_span);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        copy_out(emitter, call->operands[i], &arguments[i]);
    }
    return result;
}

spvb_id spvb_hlsl_emit_entry_call(hlsl_emitter *emitter, const hlsl_function *function,
                                  const hlsl_entry_argument *arguments)
{
    uint32_t count = function->parameters.count;
    hlsl_passed_argument *given = SPVB_NEW(&emitter->unit->arena, hlsl_passed_argument, count + 1);

    spvb_hlsl_set_debug_span(emitter, function->span);
    for (uint32_t i = 0; i < count; i++) {
        given[i].reference = arguments[i].reference;
        given[i].is_shared = arguments[i].by_reference && given[i].reference;
        if (given[i].is_shared) {
            hlsl_access_path *path = HLSL_NEW(emitter->unit, hlsl_access_path);
            path->stage_memory = given[i].reference;
            given[i].path = path;
        } else if (given[i].reference && (function->parameters.items[i]->qualifiers & HLSL_IN)) {
            given[i].value = spvb_hlsl_load(emitter, given[i].reference);
        }
    }
    spvb_id result = inline_call(emitter, spvb_hlsl_call_context(emitter, function, NULL), given);
    for (uint32_t i = 0; i < count; i++) {
        if (given[i].copy && given[i].reference &&
            (function->parameters.items[i]->qualifiers & HLSL_OUT)) {
            spvb_hlsl_store(emitter, given[i].reference, spvb_hlsl_load(emitter, given[i].copy));
        }
    }
    return result;
}
