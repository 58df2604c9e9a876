/* Evaluates l-values to references, and loads, stores and indexes those. Most references are one of
 * the builder's places. Any other has accessors, and this file supplies the operations that those
 * leave out. */
#include "frontend-hlsl/emit/bodies/bodies.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

/* A part of a reference without `step`, such as a texel. A store to it is a read-modify-write of
 * the whole. */
typedef struct part_state {
    const hlsl_reference *whole;
    uint32_t field;
    spvb_id index;
} part_state;

hlsl_reference *spvb_hlsl_reference_to(hlsl_emitter *emitter, const hlsl_type *type,
                                       spvb_place place)
{
    hlsl_reference *reference = HLSL_NEW(emitter->unit, hlsl_reference);

    reference->type = spvb_hlsl_unwrap_patch(emitter, type);
    reference->place = place;
    return reference;
}

hlsl_reference *spvb_hlsl_reference_through(hlsl_emitter *emitter, const hlsl_type *type,
                                            const hlsl_accessors *accessors, const void *state)
{
    hlsl_reference *reference = spvb_hlsl_reference_to(emitter, type, (spvb_place){0});

    reference->accessors = accessors;
    reference->state = state;
    return reference;
}

hlsl_reference *spvb_hlsl_temporary(hlsl_emitter *emitter, const hlsl_type *type, spvb_id value)
{
    hlsl_reference *reference =
        spvb_hlsl_reference_to(emitter, type, spvb_temporary(emitter->module, value));

    reference->fixed_value = value;
    reference->is_local = true;
    return reference;
}

static spvb_id load_reshaped(hlsl_emitter *emitter, const void *state)
{
    return spvb_hlsl_load(emitter, state);
}

static void store_reshaped(hlsl_emitter *emitter, const void *state, spvb_id value)
{
    spvb_hlsl_store(emitter, state, value);
}

hlsl_reference *spvb_hlsl_reshape(hlsl_emitter *emitter, const hlsl_reference *reference,
                                  const hlsl_type *type)
{
    static const hlsl_accessors accessors = {.load = load_reshaped, .store = store_reshaped};
    hlsl_reference *same = spvb_arena_copy(&emitter->unit->arena, reference, 1, sizeof *reference);

    same->type = type;
    if (reference->accessors) {
        same->accessors = &accessors;
        same->state = reference;
    }
    return same;
}

static spvb_id load_part(hlsl_emitter *emitter, const void *state)
{
    const part_state *part = state;
    hlsl_reference *copy =
        spvb_hlsl_temporary(emitter, part->whole->type, spvb_hlsl_load(emitter, part->whole));

    return spvb_hlsl_load(emitter, spvb_hlsl_step(emitter, copy, part->field, part->index));
}

static void store_part(hlsl_emitter *emitter, const void *state, spvb_id value)
{
    const part_state *part = state;
    const hlsl_type *type = part->whole->type;
    hlsl_reference *copy = spvb_hlsl_reference_to(
        emitter, type, spvb_local(emitter->module, NULL, spvb_hlsl_emit_type(emitter, type)));

    spvb_hlsl_store(emitter, copy, spvb_hlsl_load(emitter, part->whole));
    spvb_hlsl_store(emitter, spvb_hlsl_step(emitter, copy, part->field, part->index), value);
    spvb_hlsl_store(emitter, part->whole, spvb_hlsl_load(emitter, copy));
}

static hlsl_reference *step_through_whole(hlsl_emitter *emitter, const hlsl_type *type,
                                          part_state part)
{
    static const hlsl_accessors accessors = {.load = load_part, .store = store_part};

    return spvb_hlsl_reference_through(
        emitter, type, &accessors, spvb_arena_copy(&emitter->unit->arena, &part, 1, sizeof part));
}

static hlsl_reference *step_into_place(hlsl_emitter *emitter, const hlsl_type *type,
                                       part_state part)
{
    spvb_module *module = emitter->module;
    const hlsl_reference *whole = part.whole;

    if (whole->type->kind != HLSL_TYPE_STRUCT) {
        return spvb_hlsl_reference_to(emitter, type,
                                      part.index ? spvb_index(module, whole->place, part.index)
                                                 : spvb_field(module, whole->place, part.field));
    }
    uint32_t member = spvb_hlsl_member_of_field(emitter, whole->type, part.field);
    return spvb_hlsl_reference_to_field(emitter, whole->type, part.field,
                                        spvb_field(module, whole->place, member));
}

static hlsl_reference *step_to(hlsl_emitter *emitter, part_state part)
{
    const hlsl_reference *whole = part.whole;
    const hlsl_type *type = spvb_hlsl_part_type(emitter->program->types, whole->type, part.field);
    bool is_all = spvb_hlsl_is_numeric(whole->type) && spvb_hlsl_part_count(whole->type) == 1;

    if (whole->accessors && whole->accessors->step) {
        return whole->accessors->step(emitter, whole->state, part.field, part.index);
    }
    if (is_all) {
        hlsl_reference *same = spvb_arena_copy(&emitter->unit->arena, whole, 1, sizeof *whole);
        same->type = type;
        return same;
    }
    return (whole->accessors ? step_through_whole : step_into_place)(emitter, type, part);
}

hlsl_reference *spvb_hlsl_step(hlsl_emitter *emitter, hlsl_reference *whole, uint32_t field,
                               spvb_id index)
{
    uint32_t count = spvb_hlsl_part_count(whole->type);
    uint64_t known = 0;

    if (index && spvb_hlsl_known_bits(emitter, index, &known)) {
        /* An index out of range is undefined only if it is executed, but the module must be valid
         * either way. So it becomes 0. */
        field = known < (count ? count : INT32_MAX) ? (uint32_t)known : 0;
        index = SPVB_NO_ID;
    }
    hlsl_reference *part = step_to(emitter, (part_state){whole, field, index});
    part->is_local = whole->is_local;
    part->is_precise =
        whole->is_precise || (whole->type->kind == HLSL_TYPE_STRUCT &&
                              (whole->type->fields.items[field]->qualifiers & HLSL_PRECISE));
    return part;
}

static uint32_t count_copied_parts(hlsl_emitter *emitter, const hlsl_reference *whole)
{
    uint32_t count = spvb_hlsl_part_count(whole->type);

    spvb_hlsl_repeat(emitter->unit, count, emitter->bodies->span, "copies of aggregates");
    return count;
}

/* The reference to a part, or to the storage unit that it starts. NULL for any other bit-field. */
static const hlsl_reference *unit_at(hlsl_emitter *emitter, const hlsl_reference *whole,
                                     uint32_t part)
{
    return spvb_hlsl_starts_member(emitter, whole->type, part)
               ? spvb_hlsl_storage_unit_of(step_to(emitter, (part_state){whole, part, SPVB_NO_ID}))
               : NULL;
}

static spvb_id load_by_parts(hlsl_emitter *emitter, const hlsl_reference *whole)
{
    uint32_t count = count_copied_parts(emitter, whole);
    spvb_id *parts = SPVB_NEW(&emitter->unit->arena, spvb_id, count + 1);

    for (uint32_t i = 0; i < count && spvb_error(emitter->module) == SPVB_OK; i++) {
        const hlsl_reference *unit = unit_at(emitter, whole, i);
        parts[i] = unit ? spvb_hlsl_load(emitter, unit) : SPVB_NO_ID;
    }
    return spvb_hlsl_emit_from_storage_units(emitter, whole->type, parts);
}

spvb_id spvb_hlsl_load(hlsl_emitter *emitter, const hlsl_reference *reference)
{
    if (reference->fixed_value) {
        return reference->fixed_value;
    }
    if (!reference->accessors) {
        return spvb_load(emitter->module, reference->place);
    }
    return reference->accessors->load ? reference->accessors->load(emitter, reference->state)
                                      : load_by_parts(emitter, reference);
}

static void store_by_parts(hlsl_emitter *emitter, const hlsl_reference *whole, spvb_id value)
{
    uint32_t count = count_copied_parts(emitter, whole);

    for (uint32_t i = 0; i < count && spvb_error(emitter->module) == SPVB_OK; i++) {
        const hlsl_reference *unit = unit_at(emitter, whole, i);
        if (unit) {
            spvb_hlsl_store(emitter, unit,
                            spvb_hlsl_emit_storage_unit(emitter, whole->type, value, i));
        }
    }
}

void spvb_hlsl_store(hlsl_emitter *emitter, const hlsl_reference *reference, spvb_id value)
{
    if (reference->is_precise) {
        spvb_precise(emitter->module, value);
    }
    if (!reference->accessors) {
        spvb_store(emitter->module, reference->place, value);
    } else if (reference->accessors->store) {
        reference->accessors->store(emitter, reference->state, value);
    } else if (reference->accessors->step && spvb_hlsl_part_count(reference->type)) {
        store_by_parts(emitter, reference, value);
    } else if (reference->type->leaf_count) {
        spvb_hlsl_error(emitter->unit, emitter->bodies->span, "this cannot be written to");
    }
}

spvb_place spvb_hlsl_atomic_place(hlsl_emitter *emitter, const hlsl_reference *reference)
{
    if (reference->accessors && reference->accessors->place) {
        return reference->accessors->place(emitter, reference->state);
    }
    if (!reference->accessors && !reference->is_local) {
        return reference->place;
    }
    spvb_hlsl_error(emitter->unit, emitter->bodies->span,
                    "an atomic operation needs a whole scalar in a buffer, in a texture or in "
                    "groupshared memory");
    /* A stand-in, so that emitting can go on to find other errors. */
    return spvb_variable(emitter->module, NULL, SpvStorageClassWorkgroup,
                         spvb_hlsl_emit_type(emitter, reference->type), SPVB_NO_ID);
}

static hlsl_reference *emit_index(hlsl_emitter *emitter, const hlsl_expression *access)
{
    const hlsl_expression *array = access->operands[0];
    bool is_of_descriptors = spvb_hlsl_is_unbounded(array->type) &&
                             spvb_hlsl_is_resource(spvb_hlsl_innermost(array->type));
    hlsl_reference *whole =
        is_of_descriptors ? spvb_hlsl_reference_to_resource(emitter, array->type,
                                                            spvb_hlsl_emit_resource(emitter, array))
                          : spvb_hlsl_emit_reference(emitter, array);

    return spvb_hlsl_step(emitter, whole, 0, spvb_hlsl_emit_value(emitter, access->operands[1]));
}

static hlsl_reference *reference_of(hlsl_emitter *emitter, const hlsl_expression *expression)
{
    const hlsl_expression *whole = expression->operand_count ? expression->operands[0] : expression;

    spvb_hlsl_refuse_unfinished_access(emitter, expression);
    switch (expression->kind) {
    case HLSL_VARIABLE:
        return spvb_hlsl_variable_reference(emitter, expression->variable);
    case HLSL_FIELD:
        return spvb_hlsl_step(emitter, spvb_hlsl_emit_reference(emitter, whole), expression->field,
                              SPVB_NO_ID);
    case HLSL_INDEX:
        return emit_index(emitter, expression);
    case HLSL_SWIZZLE:
        return spvb_hlsl_swizzle(emitter, spvb_hlsl_emit_reference(emitter, whole), expression);
    case HLSL_ELEMENT:
    case HLSL_CONTENTS:
        if (spvb_hlsl_is_pointer(whole->type)) {
            return spvb_hlsl_pointee(emitter, expression, spvb_hlsl_emit_value(emitter, whole));
        }
        return spvb_hlsl_unwrap_patch(emitter, whole->type) == whole->type
                   ? spvb_hlsl_emit_resource_access(emitter, expression)
                   : emit_index(emitter, expression);
    default:
        break;
    }
    if (expression->kind == HLSL_TRUNCATE && expression->is_lvalue) {
        return spvb_hlsl_truncated_reference(emitter, spvb_hlsl_emit_reference(emitter, whole),
                                             expression);
    }
    if (expression->kind == HLSL_SEQUENCE && expression->is_lvalue) {
        spvb_hlsl_emit_value(emitter, whole);
        return spvb_hlsl_emit_reference(emitter, expression->operands[1]);
    }
    return spvb_hlsl_temporary(emitter, expression->type,
                               spvb_hlsl_emit_value(emitter, expression));
}

hlsl_reference *spvb_hlsl_emit_reference(hlsl_emitter *emitter, const hlsl_expression *expression)
{
    spvb_hlsl_descend(emitter->unit, expression->span);
    hlsl_reference *reference = reference_of(emitter, expression);
    spvb_hlsl_ascend(emitter->unit);
    return reference;
}
