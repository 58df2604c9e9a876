/* Calls. Arguments are copied in from left to right, and so are the results copied out.
 *
 * SPIR-V cannot pass a pointer into a buffer or into a part of a variable. So a function that must
 * share such memory with its caller, as a method of a buffer's element does, is emitted in place of
 * the call, with the parameter standing for the caller's reference. */
#include "frontend-hlsl/emit/code/code.h"

enum {
    SHARED_WITH_CALLER =
        HLSL_GROUPSHARED | HLSL_VERTICES | HLSL_INDICES | HLSL_PRIMITIVES | HLSL_PAYLOAD,
};

typedef struct argument {
    spvb_id value;             /* What goes in, if anything. */
    hlsl_reference *reference; /* The caller's l-value, if it is needed after the call began. */
    hlsl_reference *copy;      /* What the function works on, if it is to be copied out. */
    bool is_shared;
} argument;

/* As a value, it would be a table with an entry for each resource. */
static bool is_bound_array(hlsl_emitter *emitter, const hlsl_expression *operand)
{
    const hlsl_type *type = operand->type;

    if (type->kind != HLSL_TYPE_ARRAY || !type->length || !type->has_objects ||
        operand->kind != HLSL_VARIABLE) {
        return false;
    }
    return spvb_hlsl_variable_reference(emitter, operand->variable)->accessors != NULL;
}

/* DXC passes a local itself, and shaders rely on what an `out` parameter then leaves alone. */
static spvb_id kept_value(hlsl_emitter *emitter, const hlsl_expression *output,
                          const hlsl_reference *target)
{
    if (!target->is_local || target->type != output->type || output->type->has_objects) {
        return SPVB_NO_ID;
    }
    spvb_id value = spvb_hlsl_load(emitter, target);
    return spvb_opcode(spvb_definition(emitter->module, value)) == SpvOpUndef ? SPVB_NO_ID : value;
}

static argument evaluate(hlsl_emitter *emitter, const hlsl_expression *call, uint32_t index)
{
    const hlsl_expression *operand = call->operands[index];
    const hlsl_variable *parameter = call->function->parameters.items[index];
    bool is_this = call->function->has_this && index == 0;
    bool is_output = operand->kind == HLSL_OUTPUT;
    const hlsl_expression *target = is_output ? operand->operands[0] : operand;
    bool may_share = (parameter->qualifiers & SHARED_WITH_CALLER) ||
                     (is_output && parameter->is_atomic_target) ||
                     spvb_hlsl_find_attribute(parameter->attributes, HLSL_ATTRIBUTE_REFERENCE);
    bool is_shared = may_share && target->is_lvalue && target->type == parameter->type;

    is_shared |= !parameter->is_written && is_bound_array(emitter, operand);
    if (!is_output && !is_shared && !(is_this && operand->is_lvalue)) {
        return (argument){.value = spvb_hlsl_emit_value(emitter, operand)};
    }
    argument given = {.reference = spvb_hlsl_emit_reference(emitter, target)};
    given.is_shared = is_shared || (is_this && !given.reference->is_local &&
                                    (operand->is_writable || !parameter->is_written));
    if (is_output && !is_shared) {
        given.value = operand->operands[1]
                          ? spvb_hlsl_emit_holding(emitter, operand->operands[1],
                                                   spvb_hlsl_load(emitter, given.reference))
                          : kept_value(emitter, operand, given.reference);
    }
    return given;
}

static hlsl_variant *variant_for(hlsl_emitter *emitter, const hlsl_expression *call,
                                 const argument *arguments)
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

static spvb_id call_function(hlsl_emitter *emitter, hlsl_variant *variant, argument *arguments)
{
    spvb_module *module = emitter->module;
    const hlsl_function *function = variant->function;
    spvb_id *values = SPVB_NEW(&emitter->unit->arena, spvb_id, function->parameters.count + 1);

    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const hlsl_type *type = function->parameters.items[i]->type;
        values[i] = arguments[i].value;
        if (spvb_hlsl_takes_pointer(function, i)) {
            spvb_place copy = spvb_variable(module, NULL, SpvStorageClassFunction,
                                            spvb_hlsl_emit_type(emitter, type), values[i]);
            arguments[i].copy = spvb_hlsl_reference_to(emitter, type, copy);
            values[i] = spvb_address(module, copy);
        }
    }
    return spvb_call(module, spvb_hlsl_require_function(emitter, variant), values,
                     function->parameters.count);
}

static spvb_id call_in_place(hlsl_emitter *emitter, hlsl_variant *variant, argument *arguments)
{
    const hlsl_function *function = variant->function;

    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const hlsl_variable *parameter = function->parameters.items[i];
        if (arguments[i].is_shared) {
            spvb_hlsl_bind_variable(emitter, parameter, arguments[i].reference);
            continue;
        }
        spvb_hlsl_define_local(emitter, parameter, arguments[i].value);
        if (spvb_hlsl_takes_pointer(function, i)) {
            arguments[i].copy = emitter->code->variables[parameter->number];
        }
    }
    return spvb_hlsl_emit_in_place(emitter, variant);
}

static void copy_out(hlsl_emitter *emitter, const hlsl_expression *operand, const argument *given)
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
    argument *arguments = SPVB_NEW(&emitter->unit->arena, argument, call->operand_count + 1);
    bool shares_memory = false;
    spvb_id result = SPVB_NO_ID;

    for (uint32_t i = 0; i < call->operand_count; i++) {
        arguments[i] = evaluate(emitter, call, i);
        shares_memory |= arguments[i].is_shared;
    }
    shares_memory |= spvb_hlsl_pass_stage_variables(emitter, call);
    /* A local object is copied too, but only now: another argument may have changed it. */
    if (call->function->has_this && arguments[0].reference && !arguments[0].is_shared) {
        arguments[0].value = spvb_hlsl_load(emitter, arguments[0].reference);
    }
    hlsl_variant *variant = variant_for(emitter, call, arguments);
    hlsl_span location = spvb_hlsl_emit_location(emitter, call->span);
    if (shares_memory) {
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
    argument *given = SPVB_NEW(&emitter->unit->arena, argument, count + 1);

    spvb_hlsl_emit_location(emitter, function->span);
    for (uint32_t i = 0; i < count; i++) {
        given[i].reference = arguments[i].reference;
        given[i].is_shared = arguments[i].by_reference && given[i].reference;
        if (given[i].reference && !given[i].is_shared &&
            (function->parameters.items[i]->qualifiers & HLSL_IN)) {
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
