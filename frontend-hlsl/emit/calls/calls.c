/* Emits calls: evaluates the arguments, calls the function or inlines its body, and copies
 * outputs back from left to right. */
#include "frontend-hlsl/emit/calls/arguments.h"

/* The storage class of the pointer that an argument is passed by, or HLSL_NOT_SHARED if it is
 * copied or has no pointer. A buffer's address counts as none, since as a parameter it would lose
 * its alignment and the layout of a matrix. */
static SpvStorageClass storage_of(hlsl_emitter *emitter, const hlsl_passed_argument *passed)
{
    if (!spvb_hlsl_shares_memory(passed) || passed->reference->accessors) {
        return HLSL_NOT_SHARED;
    }
    SpvStorageClass storage = spvb_place_storage(emitter->module, passed->reference->place);
    return storage == SpvStorageClassPhysicalStorageBuffer ? HLSL_NOT_SHARED : storage;
}

/* A parameter points at a plain type. Postprocess undoes the cast of a pointer to a stored one. */
static spvb_id pointer_to(hlsl_emitter *emitter, const hlsl_reference *memory,
                          SpvStorageClass storage)
{
    spvb_module *module = emitter->module;
    spvb_id pointer = spvb_address(module, memory->place);
    spvb_id type = spvb_type_pointer(module, storage, spvb_hlsl_emit_type(emitter, memory->type));

    return spvb_type_of(module, pointer) == type ? pointer : spvb_op_bitcast(module, type, pointer);
}

static spvb_id call_function(hlsl_emitter *emitter, const hlsl_function *function,
                             hlsl_passed_argument *arguments)
{
    spvb_module *module = emitter->module;
    uint32_t count = function->parameters.count;
    SpvStorageClass *shared = SPVB_NEW(&emitter->unit->arena, SpvStorageClass, count + 1);
    spvb_id *values = SPVB_NEW(&emitter->unit->arena, spvb_id, count + 1);

    for (uint32_t i = 0; i < count; i++) {
        const hlsl_type *type = function->parameters.items[i]->type;
        shared[i] = storage_of(emitter, &arguments[i]);
        values[i] = arguments[i].value;
        if (arguments[i].is_shared) {
            values[i] = pointer_to(emitter, arguments[i].reference, shared[i]);
        } else if (spvb_hlsl_takes_pointer(function, i)) {
            spvb_place copy = spvb_variable(module, NULL, SpvStorageClassFunction,
                                            spvb_hlsl_emit_type(emitter, type), values[i]);
            arguments[i].copy = spvb_hlsl_reference_to(emitter, type, copy);
            values[i] = spvb_address(module, copy);
        }
    }
    spvb_id result =
        spvb_call(module, spvb_hlsl_require_function(emitter, function, shared), values, count);
    for (uint32_t i = 0; i < count; i++) {
        if (arguments[i].is_shared && arguments[i].reference->is_precise) {
            spvb_precise(module, values[i]);
        }
    }
    return result;
}

static spvb_id inline_call(hlsl_emitter *emitter, const hlsl_function *function,
                           hlsl_passed_argument *arguments)
{
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const hlsl_variable *parameter = function->parameters.items[i];
        if (arguments[i].is_shared) {
            spvb_hlsl_bind_variable(emitter, parameter, arguments[i].reference);
            continue;
        }
        spvb_hlsl_define_local(emitter, parameter, arguments[i].value);
        if (spvb_hlsl_takes_pointer(function, i)) {
            arguments[i].copy = emitter->bodies->variables[parameter->number];
        }
    }
    return spvb_hlsl_emit_inlined(emitter, function);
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
        is_inlined |=
            arguments[i].is_shared && storage_of(emitter, &arguments[i]) == HLSL_NOT_SHARED;
    }
    hlsl_span outer_span = spvb_hlsl_set_debug_span(emitter, call->span);
    if (is_inlined) {
        spvb_debug_scope(emitter->module);
        result = inline_call(emitter, call->function, arguments);
        spvb_debug_end_scope(emitter->module);
    } else {
        result = call_function(emitter, call->function, arguments);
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
            given[i].reference->is_outliving = true;
        } else if (given[i].reference && (function->parameters.items[i]->qualifiers & HLSL_IN)) {
            given[i].value = spvb_hlsl_load(emitter, given[i].reference);
        }
    }
    spvb_id result = inline_call(emitter, function, given);
    for (uint32_t i = 0; i < count; i++) {
        if (given[i].copy && given[i].reference &&
            (function->parameters.items[i]->qualifiers & HLSL_OUT)) {
            spvb_hlsl_store(emitter, given[i].reference, spvb_hlsl_load(emitter, given[i].copy));
        }
    }
    return result;
}
