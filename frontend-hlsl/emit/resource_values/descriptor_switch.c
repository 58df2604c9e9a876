/* Emits the uses of resources: element accesses and method calls. Nearly always the resource has
 * one candidate, which is used directly. If it has several, the use is emitted once for each, in a
 * switch on the handle's descriptor number, and the results meet in a local. */
#include "frontend-hlsl/emit/bodies/bodies.h"

/* A reference into whichever resource is chosen. */
typedef struct chosen_state {
    const hlsl_type *type;
    hlsl_choice choice;
    hlsl_reference **alternatives;
} chosen_state;

typedef struct method_call {
    const hlsl_expression *call;
    hlsl_choice *choices;
    hlsl_resource *resources;
    spvb_id *values;
    /* If anything is chosen at run time: a local for each output, and then one for the result. */
    spvb_place *results;
} method_call;

bool spvb_hlsl_next_candidate(hlsl_emitter *emitter, const hlsl_choice *choice, uint32_t which)
{
    spvb_module *module = emitter->module;
    uint32_t count = choice->candidates.count;

    if (count < 2) {
        return which < count;
    }
    if (which == 0) {
        spvb_switch(module, choice->selector);
    } else {
        spvb_break(module);
    }
    if (which == count) {
        spvb_end_switch(module);
    } else if (which == count - 1) {
        spvb_default(module);
    } else {
        spvb_case(module, choice->candidates.items[which].label);
    }
    return which < count && spvb_error(module) == SPVB_OK;
}

static spvb_place new_local(hlsl_emitter *emitter, const hlsl_type *type)
{
    return spvb_local(emitter->module, NULL, spvb_hlsl_emit_type(emitter, type));
}

static spvb_id load_chosen(hlsl_emitter *emitter, const void *state)
{
    const chosen_state *chosen = state;
    spvb_place result = new_local(emitter, chosen->type);

    for (uint32_t i = 0; spvb_hlsl_next_candidate(emitter, &chosen->choice, i); i++) {
        spvb_store(emitter->module, result, spvb_hlsl_load(emitter, chosen->alternatives[i]));
    }
    return spvb_load(emitter->module, result);
}

static void store_chosen(hlsl_emitter *emitter, const void *state, spvb_id value)
{
    const chosen_state *chosen = state;

    for (uint32_t i = 0; spvb_hlsl_next_candidate(emitter, &chosen->choice, i); i++) {
        spvb_hlsl_store(emitter, chosen->alternatives[i], value);
    }
}

static hlsl_reference *step_chosen(hlsl_emitter *emitter, const void *state, uint32_t field,
                                   spvb_id index);

static const hlsl_accessors chosen_accessors = {
    .step = step_chosen, .load = load_chosen, .store = store_chosen};

static chosen_state *new_chosen(hlsl_emitter *emitter, const hlsl_type *type, hlsl_choice choice)
{
    chosen_state *chosen = HLSL_NEW(emitter->unit, chosen_state);

    *chosen = (chosen_state){
        type, choice,
        SPVB_NEW(&emitter->unit->arena, hlsl_reference *, choice.candidates.count + 1)};
    return chosen;
}

static hlsl_reference *step_chosen(hlsl_emitter *emitter, const void *state, uint32_t field,
                                   spvb_id index)
{
    const chosen_state *whole = state;
    chosen_state *part = new_chosen(
        emitter, spvb_hlsl_part_type(emitter->program->types, whole->type, field), whole->choice);

    for (uint32_t i = 0; i < whole->choice.candidates.count; i++) {
        part->alternatives[i] = spvb_hlsl_step(emitter, whole->alternatives[i], field, index);
    }
    return spvb_hlsl_reference_through(emitter, part->type, &chosen_accessors, part);
}

bool spvb_hlsl_with_chosen_place(hlsl_emitter *emitter, const hlsl_reference *reference,
                                 hlsl_place_user *use, void *state, spvb_id *result)
{
    if (reference->accessors != &chosen_accessors) {
        return false;
    }
    const chosen_state *chosen = reference->state;
    spvb_place local = new_local(emitter, chosen->type);
    for (uint32_t i = 0; spvb_hlsl_next_candidate(emitter, &chosen->choice, i); i++) {
        spvb_id value = spvb_hlsl_with_place(emitter, chosen->alternatives[i], use, state);
        if (value) {
            spvb_store(emitter->module, local, value);
        }
    }
    *result = spvb_load(emitter->module, local);
    return true;
}

static hlsl_reference *emit_heap_element(hlsl_emitter *emitter, const hlsl_expression *access)
{
    hlsl_descriptor *heap = spvb_hlsl_descriptor_of(emitter, access, NULL, 0);
    hlsl_resource resource = {heap, spvb_hlsl_emit_value(emitter, access->operands[1])};

    return spvb_hlsl_reference_to_resource(emitter, access->type, resource);
}

hlsl_reference *spvb_hlsl_access_chosen(hlsl_emitter *emitter, const hlsl_expression *access,
                                        hlsl_choice choice, const spvb_id *operands)
{
    if (choice.candidates.count == 1) {
        return spvb_hlsl_resource_reference(emitter, access, choice.candidates.items[0].resource,
                                            operands);
    }
    chosen_state *chosen = new_chosen(emitter, access->type, choice);
    for (uint32_t i = 0; i < choice.candidates.count; i++) {
        chosen->alternatives[i] = spvb_hlsl_resource_reference(
            emitter, access, choice.candidates.items[i].resource, operands);
    }
    return spvb_hlsl_reference_through(emitter, access->type, &chosen_accessors, chosen);
}

hlsl_reference *spvb_hlsl_emit_resource_access(hlsl_emitter *emitter, const hlsl_expression *access)
{
    spvb_id operands[2] = {0};

    if (!spvb_hlsl_is_resource(access->operands[0]->type)) {
        return emit_heap_element(emitter, access);
    }
    hlsl_choice choice = spvb_hlsl_emit_choice(emitter, access->operands[0]);
    for (uint32_t i = 1; i < access->operand_count && access->operands[i]; i++) {
        operands[i - 1] = spvb_hlsl_emit_value(emitter, access->operands[i]);
    }
    return spvb_hlsl_access_chosen(emitter, access, choice, operands);
}

static bool is_output(const hlsl_expression *operand)
{
    return operand && operand->kind == HLSL_OUTPUT;
}

static bool is_resource(const hlsl_expression *operand)
{
    return operand && spvb_hlsl_is_resource(operand->type);
}

/* Emits the method for each combination of candidates, of the resources from operand `next` on. */
static void call_with_each(hlsl_emitter *emitter, const method_call *method, uint32_t next)
{
    uint32_t count = method->call->operand_count;

    while (next < count && !is_resource(method->call->operands[next])) {
        next++;
    }
    if (next < count) {
        for (uint32_t i = 0; spvb_hlsl_next_candidate(emitter, &method->choices[next], i); i++) {
            method->resources[next] = method->choices[next].candidates.items[i].resource;
            call_with_each(emitter, method, next + 1);
        }
        return;
    }
    method->values[count] =
        spvb_hlsl_emit_method(emitter, method->call, method->resources, method->values);
    for (uint32_t i = 0; method->results && i <= count; i++) {
        if (method->results[i].handle) {
            spvb_store(emitter->module, method->results[i], method->values[i]);
        }
    }
}

static void call_through_locals(hlsl_emitter *emitter, method_call *method)
{
    const hlsl_expression *call = method->call;
    uint32_t count = call->operand_count;

    method->results = SPVB_NEW(&emitter->unit->arena, spvb_place, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        if (is_output(call->operands[i])) {
            method->results[i] = new_local(emitter, call->operands[i]->type);
        }
    }
    if (call->type->kind != HLSL_TYPE_VOID) {
        method->results[count] = new_local(emitter, call->type);
    }
    call_with_each(emitter, method, 0);
    for (uint32_t i = 0; i <= count; i++) {
        if (method->results[i].handle) {
            method->values[i] = spvb_load(emitter->module, method->results[i]);
        }
    }
}

spvb_id spvb_hlsl_emit_resource_method(hlsl_emitter *emitter, const hlsl_expression *call)
{
    spvb_arena *arena = &emitter->unit->arena;
    uint32_t count = call->operand_count;
    method_call method = {call, SPVB_NEW(arena, hlsl_choice, count),
                          SPVB_NEW(arena, hlsl_resource, count),
                          SPVB_NEW(arena, spvb_id, count + 1), NULL};
    bool is_known = true;

    for (uint32_t i = 0; i < count; i++) {
        const hlsl_expression *operand = call->operands[i];
        if (is_resource(operand)) {
            method.choices[i] = spvb_hlsl_emit_choice(emitter, operand);
            is_known &= method.choices[i].candidates.count == 1;
        } else if (operand && !is_output(operand)) {
            method.values[i] = spvb_hlsl_emit_value(emitter, operand);
        }
    }
    if (is_known) {
        call_with_each(emitter, &method, 0);
    } else {
        call_through_locals(emitter, &method);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_output(call->operands[i])) {
            spvb_hlsl_emit_output(emitter, call->operands[i], method.values[i]);
        }
    }
    return method.values[count];
}
