/* Decides how each argument of a call goes in, and evaluates it: see arguments.h. */
#include "frontend-hlsl/emit/code/arguments.h"

enum {
    SHARED_WITH_CALLER =
        HLSL_GROUPSHARED | HLSL_VERTICES | HLSL_INDICES | HLSL_PRIMITIVES | HLSL_PAYLOAD,
};

static const hlsl_expression *target_of(const hlsl_expression *operand)
{
    return operand->kind == HLSL_OUTPUT ? operand->operands[0] : operand;
}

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

/* Whether a parameter must stand for its argument, even if that has no path. */
static bool needs_argument_itself(const hlsl_variable *parameter, const hlsl_expression *operand)
{
    return (parameter->qualifiers & SHARED_WITH_CALLER) ||
           (operand->kind == HLSL_OUTPUT && parameter->is_atomic_target) ||
           spvb_hlsl_find_attribute(parameter->attributes, HLSL_ATTRIBUTE_REFERENCE);
}

/* What is copied in for `out` or `inout`. DXC treats the two alike, and shaders rely on what an
 * `out` parameter then leaves alone. */
static spvb_id incoming_value(hlsl_emitter *emitter, const hlsl_variable *parameter,
                              const hlsl_expression *output, const hlsl_reference *target)
{
    spvb_module *module = emitter->module;
    const hlsl_type *from = target->type;
    const hlsl_type *to = output->type;

    if (output->operands[1]) {
        return spvb_hlsl_emit_holding(emitter, output->operands[1],
                                      spvb_hlsl_load(emitter, target));
    }
    bool is_same_shape = from->rows == to->rows && from->columns == to->columns;
    bool converts = spvb_hlsl_family(from) && spvb_hlsl_family(to) &&
                    (is_same_shape || from->kind == HLSL_TYPE_SCALAR);
    /* To read a texel may need a feature of the device that writing it does not. */
    if ((from != to && !converts) || to->has_objects ||
        (!target->is_local && spvb_hlsl_is_always_assigned(emitter, parameter))) {
        return SPVB_NO_ID;
    }
    spvb_id value = spvb_hlsl_load(emitter, target);
    if (spvb_opcode(spvb_definition(module, value)) == SpvOpUndef) {
        return SPVB_NO_ID;
    }
    return from == to ? value : spvb_convert(module, spvb_hlsl_emit_type(emitter, to), value);
}

/* Whether DXC passes a pointer to it, so that the function sees what later arguments do to it. */
static bool is_addressable(const hlsl_variable *parameter, const hlsl_expression *target)
{
    return target->type == parameter->type && spvb_hlsl_is_addressable(target);
}

static hlsl_passed evaluate_object(hlsl_emitter *emitter, const hlsl_variable *parameter,
                                   const hlsl_expression *object)
{
    bool may_share = object->is_writable || !parameter->is_written;

    if (!object->is_lvalue) {
        return (hlsl_passed){.value = spvb_hlsl_emit_value(emitter, object)};
    }
    if (may_share && spvb_hlsl_has_path(emitter, object)) {
        return (hlsl_passed){.path = spvb_hlsl_emit_path(emitter, object), .is_shared = true};
    }
    hlsl_reference *reference = spvb_hlsl_emit_reference(emitter, object);
    return (hlsl_passed){.reference = reference, .is_shared = may_share && !reference->is_local};
}

static hlsl_passed evaluate(hlsl_emitter *emitter, const hlsl_variable *parameter,
                            const hlsl_expression *operand)
{
    bool is_output = operand->kind == HLSL_OUTPUT;
    const hlsl_expression *target = target_of(operand);
    bool fits = target->is_lvalue && target->type == parameter->type;
    bool must_share = fits && needs_argument_itself(parameter, operand);
    /* The analysis of origins takes a parameter that holds resources for a copy. */
    bool may_share = fits && is_output && !target->type->has_objects;

    if ((must_share || may_share) && spvb_hlsl_has_path(emitter, target)) {
        return (hlsl_passed){.path = spvb_hlsl_emit_path(emitter, target), .is_shared = true};
    }
    if (must_share || (!parameter->is_written && is_bound_array(emitter, operand))) {
        return (hlsl_passed){.reference = spvb_hlsl_emit_reference(emitter, target),
                             .is_shared = true};
    }
    if (!is_output) {
        return (hlsl_passed){.value = spvb_hlsl_emit_value(emitter, operand)};
    }
    hlsl_passed passed = {.reference = spvb_hlsl_emit_reference(emitter, target)};
    if (!is_addressable(parameter, target)) {
        passed.value = incoming_value(emitter, parameter, operand, passed.reference);
    }
    return passed;
}

static uint32_t depth_of(const hlsl_expression *lvalue)
{
    uint32_t depth = 0;

    for (const hlsl_expression *root = spvb_hlsl_root(lvalue); lvalue != root; depth++) {
        lvalue = lvalue->operands[0];
    }
    return depth;
}

/* Of two l-values in one variable: false if their ways from it part at a field. */
static bool may_overlap(const hlsl_expression *a, const hlsl_expression *b)
{
    uint32_t depth = depth_of(a);
    uint32_t other_depth = depth_of(b);

    for (; depth > other_depth; depth--) {
        a = a->operands[0];
    }
    for (; other_depth > depth; other_depth--) {
        b = b->operands[0];
    }
    for (; depth; depth--, a = a->operands[0], b = b->operands[0]) {
        if (a->kind == HLSL_FIELD && b->kind == HLSL_FIELD && a->field != b->field) {
            return false;
        }
    }
    return true;
}

/* Whether it is an l-value that goes in whole, once all arguments are evaluated. */
static bool is_due(const hlsl_expression *call, const hlsl_passed *passed, uint32_t index)
{
    return passed[index].reference && is_addressable(call->function->parameters.items[index],
                                                     target_of(call->operands[index]));
}

/* The local or the parameter that such an argument names a part of, or NULL. */
static const hlsl_variable *named_local(const hlsl_expression *call, const hlsl_passed *passed,
                                        uint32_t index)
{
    if (!is_due(call, passed, index)) {
        return NULL;
    }
    const hlsl_expression *target = target_of(call->operands[index]);
    const hlsl_expression *root = spvb_hlsl_root(target);
    bool is_local =
        root->kind == HLSL_VARIABLE && root->variable->storage <= HLSL_STORAGE_PARAMETER;

    return is_local && target->is_writable ? root->variable : NULL;
}

/* The local itself, or the one that it stands for as a parameter of an inlined call. */
static const hlsl_variable *local_behind(hlsl_emitter *emitter, const hlsl_variable *local)
{
    const hlsl_variable *whole = spvb_hlsl_variable_reference(emitter, local)->part_of;

    return whole ? whole : local;
}

static void share_local(hlsl_emitter *emitter, hlsl_passed *passed, const hlsl_variable *local)
{
    passed->reference =
        spvb_arena_copy(&emitter->unit->arena, passed->reference, 1, sizeof *passed->reference);
    passed->reference->part_of = local;
    passed->is_shared = true;
}

/* Both back ends of DXC let a method see its object change through an `inout` parameter, and so do
 * the calls that it passes the two on to. For one local in two other arguments they disagree, and
 * here those are copies. */
static void share_aliases_of(hlsl_emitter *emitter, const hlsl_expression *call,
                             hlsl_passed *passed, uint32_t index)
{
    const hlsl_variable *named = named_local(call, passed, index);
    const hlsl_variable *local = named ? local_behind(emitter, named) : NULL;
    bool is_object = call->function->has_this && index == 0;

    for (uint32_t i = 0; named && (is_object || local != named) && i < call->operand_count; i++) {
        const hlsl_variable *other = i == index ? NULL : named_local(call, passed, i);
        if (!other || local_behind(emitter, other) != local) {
            continue;
        }
        if (other != named ||
            (is_object && may_overlap(call->operands[0], target_of(call->operands[i])))) {
            share_local(emitter, &passed[index], local);
            share_local(emitter, &passed[i], local);
        }
    }
}

hlsl_passed *spvb_hlsl_emit_arguments(hlsl_emitter *emitter, const hlsl_expression *call)
{
    const hlsl_function *function = call->function;
    hlsl_passed *passed = SPVB_NEW(&emitter->unit->arena, hlsl_passed, call->operand_count + 1);

    for (uint32_t i = 0; i < call->operand_count; i++) {
        passed[i] = (function->has_this && i == 0 ? evaluate_object : evaluate)(
            emitter, function->parameters.items[i], call->operands[i]);
    }
    for (uint32_t i = 0; i < call->operand_count; i++) {
        share_aliases_of(emitter, call, passed, i);
    }
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const hlsl_expression *operand = call->operands[i];
        if (is_due(call, passed, i) && !passed[i].is_shared) {
            passed[i].value = operand->kind == HLSL_OUTPUT
                                  ? incoming_value(emitter, function->parameters.items[i], operand,
                                                   passed[i].reference)
                                  : spvb_hlsl_load(emitter, passed[i].reference);
        }
    }
    return passed;
}
