/* Evaluates each argument of a call, and decides how it is passed: see arguments.h. */
#include "frontend-hlsl/emit/calls/arguments.h"

enum {
    SHARED_WITH_CALLER =
        HLSL_GROUPSHARED | HLSL_VERTICES | HLSL_INDICES | HLSL_PRIMITIVES | HLSL_PAYLOAD,
};

/* Whether it is a bounded array of resources that is still a reference to its descriptor. A copy
 * would need a handle for each element. */
static bool is_bound_array(hlsl_emitter *emitter, const hlsl_expression *operand)
{
    const hlsl_type *type = operand->type;

    if (type->kind != HLSL_TYPE_ARRAY || !type->length || !type->has_objects ||
        operand->kind != HLSL_VARIABLE) {
        return false;
    }
    return spvb_hlsl_variable_reference(emitter, operand->variable)->accessors != NULL;
}

/* Whether a copy would be wrong, so that the argument is shared even if that means inlining. */
static bool needs_argument_itself(const hlsl_variable *parameter, const hlsl_expression *operand)
{
    return (parameter->qualifiers & SHARED_WITH_CALLER) ||
           (operand->kind == HLSL_OUTPUT && parameter->is_atomic_target) ||
           spvb_hlsl_find_attribute(parameter->attributes, HLSL_ATTRIBUTE_REFERENCE);
}

/* The value to copy in for `out` or `inout`, or SPVB_NO_ID. DXC treats the two alike, and shaders
 * rely on an `out` argument keeping what the function does not assign. */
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
    /* Skips a load that the function cannot observe: reading a texel may need a device feature that
     * writing it does not. */
    if ((from != to && !converts) || to->has_objects ||
        (!target->is_local && !spvb_hlsl_sees_old_value(emitter, parameter))) {
        return SPVB_NO_ID;
    }
    spvb_id value = spvb_hlsl_load(emitter, target);
    if (spvb_opcode(spvb_definition(module, value)) == SpvOpUndef) {
        return SPVB_NO_ID;
    }
    return from == to ? value : spvb_convert(module, spvb_hlsl_emit_type(emitter, to), value);
}

static hlsl_passed_argument evaluate_object(hlsl_emitter *emitter, const hlsl_variable *parameter,
                                            const hlsl_expression *object)
{
    bool may_share = object->is_writable || !parameter->is_written;

    if (!object->is_lvalue) {
        return (hlsl_passed_argument){.value = spvb_hlsl_emit_value(emitter, object)};
    }
    if (may_share && spvb_hlsl_has_path(emitter, object)) {
        return (hlsl_passed_argument){.path = spvb_hlsl_emit_path(emitter, object, object->type),
                                      .is_shared = true};
    }
    hlsl_reference *reference = spvb_hlsl_emit_reference(emitter, object);
    return (hlsl_passed_argument){.reference = reference,
                                  .is_shared = may_share && !reference->is_local};
}

/* Whether two types are the same in SPIR-V, as `float2` and `float1x2` are. DXC makes no copy for
 * those. */
static bool is_reshaping(const hlsl_type *from, const hlsl_type *to)
{
    return (from->kind == HLSL_TYPE_VECTOR || from->kind == HLSL_TYPE_MATRIX) &&
           spvb_hlsl_is_numeric(to) && from->scalar == to->scalar &&
           from->leaf_count == to->leaf_count && !spvb_hlsl_is_full_matrix(from) &&
           !spvb_hlsl_is_full_matrix(to);
}

/* Whether to pass an `out` or `inout` argument by access path, although a copy would compile
 * too. */
static bool prefers_path(hlsl_emitter *emitter, const hlsl_variable *parameter,
                         const hlsl_expression *target)
{
    bool fits = target->type == parameter->type || is_reshaping(target->type, parameter->type);

    /* Resources go by path only within a static: the points-to analysis would miss a store to any
     * other during the call. */
    if (!fits || !spvb_hlsl_has_path(emitter, target) ||
        (target->type->has_objects && !spvb_hlsl_is_in_static(emitter, target))) {
        return false;
    }
    if (!spvb_hlsl_may_specialize(emitter) && !emitter->bodies->has_warned_of_copies) {
        emitter->bodies->has_warned_of_copies = true;
        spvb_hlsl_group_warning(emitter->unit, "vk-emulated-features", target->span,
                                "functions are passed too many different pieces of memory, so this "
                                "and later 'out' and 'inout' arguments are copied");
    }
    return spvb_hlsl_may_specialize(emitter);
}

static hlsl_passed_argument evaluate(hlsl_emitter *emitter, const hlsl_variable *parameter,
                                     const hlsl_expression *operand)
{
    bool is_output = operand->kind == HLSL_OUTPUT;
    const hlsl_expression *target = spvb_hlsl_target_of(operand);
    bool fits = target->is_lvalue && target->type == parameter->type;
    bool must_share = fits && needs_argument_itself(parameter, operand);

    if (must_share ? spvb_hlsl_has_path(emitter, target)
                   : is_output && prefers_path(emitter, parameter, target)) {
        return (hlsl_passed_argument){.path = spvb_hlsl_emit_path(emitter, target, parameter->type),
                                      .is_shared = true};
    }
    if (must_share || (!parameter->is_written && is_bound_array(emitter, operand))) {
        return (hlsl_passed_argument){.reference = spvb_hlsl_emit_reference(emitter, target),
                                      .is_shared = true};
    }
    if (!is_output) {
        return (hlsl_passed_argument){.value = spvb_hlsl_emit_value(emitter, operand)};
    }
    return (hlsl_passed_argument){.reference = spvb_hlsl_emit_reference(emitter, target)};
}

static void copy_in(hlsl_emitter *emitter, const hlsl_variable *parameter,
                    const hlsl_expression *operand, hlsl_passed_argument *passed)
{
    if (passed->reference && !passed->is_shared) {
        passed->value = operand->kind == HLSL_OUTPUT
                            ? incoming_value(emitter, parameter, operand, passed->reference)
                            : spvb_hlsl_load(emitter, passed->reference);
    }
}

hlsl_passed_argument *spvb_hlsl_emit_arguments(hlsl_emitter *emitter, const hlsl_expression *call)
{
    const hlsl_function *function = call->function;
    hlsl_passed_argument *passed =
        SPVB_NEW(&emitter->unit->arena, hlsl_passed_argument, call->operand_count + 1);

    for (uint32_t i = 0; i < call->operand_count; i++) {
        const hlsl_variable *parameter = function->parameters.items[i];
        const hlsl_expression *operand = call->operands[i];
        const hlsl_expression *target = spvb_hlsl_target_of(operand);
        passed[i] = (function->has_this && i == 0 ? evaluate_object : evaluate)(emitter, parameter,
                                                                                operand);
        passed[i].is_read_late = passed[i].reference && target->type == parameter->type &&
                                 spvb_hlsl_is_addressable(target);
        if (!passed[i].is_read_late) {
            copy_in(emitter, parameter, operand, &passed[i]);
        }
    }
    spvb_hlsl_share_aliases(emitter, call, passed);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        if (passed[i].is_read_late) {
            copy_in(emitter, function->parameters.items[i], call->operands[i], &passed[i]);
        }
    }
    return passed;
}
