/* Evaluates each argument of a call, and decides how it is passed: see arguments.h. */
#include "frontend-hlsl/emit/calls/arguments.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

enum {
    SHARED_WITH_CALLER =
        HLSL_GROUPSHARED | HLSL_VERTICES | HLSL_INDICES | HLSL_PRIMITIVES | HLSL_PAYLOAD,
};

/* Whether DXC would pass a pointer to an l-value. It copies a bit-field, a swizzle of several
 * lanes, and a swizzle of a matrix. */
static bool is_addressable(const hlsl_expression *lvalue)
{
    bool is_copied =
        lvalue->kind == HLSL_SWIZZLE &&
        (lvalue->type->leaf_count > 1 || lvalue->operands[0]->type->kind == HLSL_TYPE_MATRIX);

    return lvalue->is_lvalue && !spvb_hlsl_is_bit_field(lvalue) && !is_copied;
}

/* Whether it selects a part of its first operand, as opposed to being a root. */
static bool is_step(hlsl_emitter *emitter, const hlsl_expression *lvalue)
{
    if (lvalue->kind == HLSL_ELEMENT) {
        const hlsl_type *whole = lvalue->operands[0]->type;
        return spvb_hlsl_unwrap_patch(emitter, whole) != whole;
    }
    return lvalue->kind == HLSL_FIELD || lvalue->kind == HLSL_INDEX || lvalue->kind == HLSL_SWIZZLE;
}

static bool root_outlives_call(hlsl_emitter *emitter, const hlsl_expression *root)
{
    if (root->kind == HLSL_ELEMENT || root->kind == HLSL_CONTENTS) {
        const hlsl_type *holder = root->operands[0]->type;
        return spvb_hlsl_is_pointer(holder) ||
               (spvb_hlsl_is_resource(holder) && holder->object->kind != HLSL_OBJECT_TEXTURE);
    }
    if (root->kind != HLSL_VARIABLE || root->variable->storage == HLSL_STORAGE_UNIFORM) {
        return root->kind == HLSL_VARIABLE;
    }
    const hlsl_reference *reference = spvb_hlsl_variable_reference(emitter, root->variable);
    return root->variable->storage >= HLSL_STORAGE_STATIC ? !reference->is_local
                                                          : reference->is_outliving;
}

/* Whether an l-value is addressable, and in memory that outlives the call. A local and a texel are
 * not. */
static bool outlives_call(hlsl_emitter *emitter, const hlsl_expression *lvalue)
{
    while (lvalue->kind == HLSL_SEQUENCE && lvalue->is_lvalue) {
        lvalue = lvalue->operands[1];
    }
    if (!is_addressable(lvalue)) {
        return false;
    }
    while (is_step(emitter, lvalue)) {
        lvalue = lvalue->operands[0];
    }
    return root_outlives_call(emitter, lvalue);
}

/* `type` is the parameter's. It is the same as the l-value's in SPIR-V. */
static hlsl_passed_argument share_memory(hlsl_emitter *emitter, const hlsl_expression *lvalue,
                                         const hlsl_type *type)
{
    hlsl_reference *memory = spvb_hlsl_emit_reference(emitter, lvalue);

    memory = type == lvalue->type
                 ? spvb_arena_copy(&emitter->unit->arena, memory, 1, sizeof *memory)
                 : spvb_hlsl_reshape(emitter, memory, type);
    memory->is_outliving = true;
    return (hlsl_passed_argument){.reference = memory, .is_shared = true};
}

/* Whether it is a bounded array of resources that is still a reference to its descriptor. A copy
 * would need a pointer to each element. */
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
    if (may_share && outlives_call(emitter, object)) {
        return share_memory(emitter, object, object->type);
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

static hlsl_passed_argument evaluate(hlsl_emitter *emitter, const hlsl_variable *parameter,
                                     const hlsl_expression *operand)
{
    bool is_output = operand->kind == HLSL_OUTPUT;
    const hlsl_expression *target = spvb_hlsl_target_of(operand);
    bool fits = target->is_lvalue && target->type == parameter->type;
    bool must_share = fits && needs_argument_itself(parameter, operand);
    bool may_share = is_output && (target->type == parameter->type ||
                                   is_reshaping(target->type, parameter->type));

    if ((must_share || may_share) && outlives_call(emitter, target)) {
        return share_memory(emitter, target, parameter->type);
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
        passed[i].is_read_late = passed[i].reference && !spvb_hlsl_shares_memory(&passed[i]) &&
                                 target->type == parameter->type && is_addressable(target);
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
