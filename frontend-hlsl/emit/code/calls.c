/* Calls, of functions or in place. What was copied in is copied out from left to right. */
#include "frontend-hlsl/emit/code/arguments.h"

static hlsl_variant *variant_for(hlsl_emitter *emitter, const hlsl_expression *call,
                                 const hlsl_passed *arguments)
{
    hlsl_origins *origins = NULL;

    for (uint32_t i = 0; i < call->operand_count; i++) {
        const hlsl_expression *operand = call->operands[i];
        if (!operand->type->has_objects || !(arguments[i].value || arguments[i].is_shared)) {
            continue;
        }
        if (!origins) {
            origins = SPVB_NEW(&emitter->unit->arena, hlsl_origins, call->operand_count);
        }
        origins[i] = spvb_hlsl_origins_of_value(emitter, operand, arguments[i].value);
    }
    return spvb_hlsl_variant(emitter, call->function, origins);
}

static spvb_id call_function(hlsl_emitter *emitter, hlsl_variant *variant, hlsl_passed *arguments)
{
    spvb_module *module = emitter->module;
    spvb_arena *arena = &emitter->unit->arena;
    const hlsl_variables *parameters = &variant->function->parameters;
    const hlsl_path **paths = NULL;
    hlsl_ids values = {SPVB_NEW(arena, spvb_id, parameters->count + 1), 0, parameters->count + 1};

    for (uint32_t i = 0; i < parameters->count; i++) {
        const hlsl_type *type = parameters->items[i]->type;
        spvb_id value = arguments[i].value;
        if (arguments[i].path) {
            paths = paths ? paths : SPVB_NEW(arena, const hlsl_path *, parameters->count);
            paths[i] = arguments[i].path;
            spvb_hlsl_list_path_values(emitter, paths[i], &values);
            continue;
        }
        if (spvb_hlsl_takes_pointer(variant->function, i)) {
            spvb_place copy = spvb_variable(module, NULL, SpvStorageClassFunction,
                                            spvb_hlsl_emit_type(emitter, type), value);
            arguments[i].copy = spvb_hlsl_reference_to(emitter, type, copy);
            value = spvb_address(module, copy);
        }
        SPVB_PUSH(arena, &values, value);
    }
    return spvb_call(module, spvb_hlsl_require_function(emitter, variant, paths), values.items,
                     values.count);
}

static spvb_id call_in_place(hlsl_emitter *emitter, hlsl_variant *variant, hlsl_passed *arguments)
{
    const hlsl_function *function = variant->function;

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
            arguments[i].copy = emitter->code->variables[parameter->number];
        }
    }
    return spvb_hlsl_emit_in_place(emitter, variant);
}

static void copy_out(hlsl_emitter *emitter, const hlsl_expression *operand,
                     const hlsl_passed *given)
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
    hlsl_passed *arguments = spvb_hlsl_emit_arguments(emitter, call);
    bool is_inlined = spvb_hlsl_pass_stage_variables(emitter, call);
    spvb_id result = SPVB_NO_ID;

    for (uint32_t i = 0; i < call->operand_count; i++) {
        is_inlined |= arguments[i].is_shared && !arguments[i].path;
    }
    hlsl_variant *variant = variant_for(emitter, call, arguments);
    hlsl_span location = spvb_hlsl_emit_location(emitter, call->span);
    if (is_inlined) {
        spvb_debug_scope(emitter->module);
        result = call_in_place(emitter, variant, arguments);
        spvb_debug_end_scope(emitter->module);
    } else {
        result = call_function(emitter, variant, arguments);
    }
    spvb_hlsl_emit_location(emitter, location);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        copy_out(emitter, call->operands[i], &arguments[i]);
    }
    return result;
}

spvb_id spvb_hlsl_emit_entry_call(hlsl_emitter *emitter, const hlsl_function *function,
                                  const hlsl_entry_argument *arguments)
{
    uint32_t count = function->parameters.count;
    hlsl_passed *given = SPVB_NEW(&emitter->unit->arena, hlsl_passed, count + 1);

    spvb_hlsl_emit_location(emitter, function->span);
    for (uint32_t i = 0; i < count; i++) {
        given[i].reference = arguments[i].reference;
        given[i].is_shared = arguments[i].by_reference && given[i].reference;
        if (given[i].is_shared) {
            hlsl_path *path = HLSL_NEW(emitter->unit, hlsl_path);
            path->stage_memory = given[i].reference;
            given[i].path = path;
        } else if (given[i].reference && (function->parameters.items[i]->qualifiers & HLSL_IN)) {
            given[i].value = spvb_hlsl_load(emitter, given[i].reference);
        }
    }
    spvb_id result = call_in_place(emitter, spvb_hlsl_variant(emitter, function, NULL), given);
    for (uint32_t i = 0; i < count; i++) {
        if (given[i].copy && given[i].reference &&
            (function->parameters.items[i]->qualifiers & HLSL_OUT)) {
            spvb_hlsl_store(emitter, given[i].reference, spvb_hlsl_load(emitter, given[i].copy));
        }
    }
    return result;
}
