/* Emits constructors, initializer lists, casts between aggregates, and splats.
 *
 * HLSL defines the first three on leaves: all operands are flattened to one list, from which the
 * result is filled. Doing just that would take an instruction for each scalar. So the operands wait
 * on a stack, and one is split into its parts only when it does not fit what is wanted next.
 * `float4(v, 1)` uses a float3 `v` whole, while `float2x2(w)` splits a float4 `w` into lanes. */
#include "frontend-hlsl/emit/bodies/bodies.h"

enum {
    /* A longer array is splatted by a loop. */
    LONGEST_LISTED_SPLAT = 1024,
};

/* A value whose parts from `next` on are still to be used. */
typedef struct pending_value {
    const hlsl_type *type;
    spvb_id value;
    uint32_t next;
} pending_value;

typedef struct leaf_source {
    hlsl_emitter *emitter;
    hlsl_span span;
    SPVB_ARRAY(pending_value) pending; /* A stack: the last is used first. */
    uint32_t steps;
    bool moves_storage_units; /* As in the HLSL_FLATTEN. */
} leaf_source;

static const hlsl_type *unit_type(hlsl_emitter *emitter, const hlsl_type *type, uint32_t part)
{
    return type->kind == HLSL_TYPE_STRUCT
               ? spvb_hlsl_member_type(emitter, type->fields.items[part])
               : spvb_hlsl_part_type(emitter->program->types, type, part);
}

static pending_value next_part(const leaf_source *source, pending_value whole)
{
    hlsl_emitter *emitter = source->emitter;

    if (source->moves_storage_units) {
        return (pending_value){
            unit_type(emitter, whole.type, whole.next),
            spvb_hlsl_emit_storage_unit(emitter, whole.type, whole.value, whole.next), 0};
    }
    return (pending_value){spvb_hlsl_part_type(emitter->program->types, whole.type, whole.next),
                           spvb_hlsl_emit_part(emitter, whole.type, whole.value, whole.next), 0};
}

static void count_step(leaf_source *source)
{
    if (++source->steps > SPVB_LIMIT_HLSL_FLAT_PARTS) {
        spvb_hlsl_fatal(source->emitter->unit, source->span,
                        "this is converted part by part, and is past the limit of %u parts",
                        SPVB_LIMIT_HLSL_FLAT_PARTS);
    }
    spvb_hlsl_repeat(source->emitter->unit, 1, source->span, "casts and lists of aggregates");
}

/* Takes the next part off the value on top of the stack, and pushes it. */
static void split(leaf_source *source)
{
    hlsl_emitter *emitter = source->emitter;
    pending_value whole = SPVB_LAST(&source->pending);
    pending_value part = next_part(source, whole);

    count_step(source);
    if (++SPVB_LAST(&source->pending).next == spvb_hlsl_part_count(whole.type)) {
        source->pending.count--;
    }
    if (part.type->leaf_count) {
        SPVB_PUSH(&emitter->unit->arena, &source->pending, part);
    }
}

/* Whether it is a scalar or a vector in SPIR-V. */
static bool is_run_of_lanes(const hlsl_type *type)
{
    return spvb_hlsl_family(type) && !spvb_hlsl_is_full_matrix(type);
}

static spvb_id take_lanes(leaf_source *source, const hlsl_type *type)
{
    hlsl_emitter *emitter = source->emitter;
    spvb_id runs[4] = {0};
    uint32_t count = 0;

    for (uint32_t missing = type->leaf_count; missing;) {
        pending_value first = SPVB_LAST(&source->pending);
        if (first.next || !is_run_of_lanes(first.type) || first.type->leaf_count > missing) {
            split(source);
            continue;
        }
        const hlsl_type *run =
            spvb_hlsl_with_scalar(emitter->program->types, first.type, type->scalar);
        spvb_id value = spvb_hlsl_as_number(emitter, first.type, first.value);
        runs[count++] = spvb_convert(emitter->module, spvb_hlsl_emit_type(emitter, run), value);
        missing -= run->leaf_count;
        source->pending.count--;
    }
    return count == 1
               ? spvb_convert(emitter->module, spvb_hlsl_emit_type(emitter, type), runs[0])
               : spvb_construct(emitter->module, spvb_hlsl_emit_type(emitter, type), runs, count);
}

/* Whether the top of the stack must be split to get at a value of the type `wanted`. */
static bool may_hold(pending_value first, const hlsl_type *wanted)
{
    return first.next || (first.type->depth > wanted->depth && spvb_hlsl_part_count(first.type)) ||
           first.type->leaf_count > wanted->leaf_count;
}

/* Builds a value of `type` from the next leaves. */
static spvb_id take(leaf_source *source, const hlsl_type *type)
{
    hlsl_emitter *emitter = source->emitter;
    uint32_t count = spvb_hlsl_part_count(type);

    if (!type->leaf_count) {
        return spvb_constant_null(emitter->module, spvb_hlsl_emit_type(emitter, type));
    }
    if (is_run_of_lanes(type)) {
        return take_lanes(source, type);
    }
    while (may_hold(SPVB_LAST(&source->pending), type) ||
           (!count && spvb_hlsl_part_count(SPVB_LAST(&source->pending).type))) {
        split(source);
    }
    if (!count || SPVB_LAST(&source->pending).type == type) {
        return SPVB_POP(&source->pending).value;
    }
    spvb_id *parts = SPVB_NEW(&emitter->unit->arena, spvb_id, count);
    for (uint32_t i = 0; i < count; i++) {
        count_step(source);
        if (!source->moves_storage_units) {
            parts[i] = take(source, spvb_hlsl_part_type(emitter->program->types, type, i));
        } else if (spvb_hlsl_starts_member(emitter, type, i)) {
            parts[i] = take(source, unit_type(emitter, type, i));
        }
    }
    return (source->moves_storage_units ? spvb_hlsl_emit_from_storage_units
                                        : spvb_hlsl_emit_whole)(emitter, type, parts);
}

spvb_id spvb_hlsl_emit_flatten(hlsl_emitter *emitter, const hlsl_expression *flatten)
{
    leaf_source source = {.emitter = emitter,
                          .span = flatten->span,
                          .moves_storage_units = flatten->moves_storage_units};

    for (uint32_t i = 0; i < flatten->operand_count; i++) {
        source.pending.capacity += flatten->operands[i]->type->leaf_count != 0;
    }
    source.pending.items =
        SPVB_NEW(&emitter->unit->arena, pending_value, source.pending.capacity + 1);
    source.pending.count = source.pending.capacity++;
    for (uint32_t i = 0, index = source.pending.count; i < flatten->operand_count; i++) {
        pending_value operand = {flatten->operands[i]->type,
                                 spvb_hlsl_emit_value(emitter, flatten->operands[i]), 0};
        if (operand.type->leaf_count) {
            source.pending.items[--index] = operand;
        }
    }
    return take(&source, flatten->type);
}

static spvb_id fill_by_loop(hlsl_emitter *emitter, const hlsl_type *type, spvb_id element)
{
    spvb_module *module = emitter->module;
    spvb_place array = spvb_variable(module, NULL, SpvStorageClassFunction,
                                     spvb_hlsl_emit_type(emitter, type), SPVB_NO_ID);
    spvb_place counter = spvb_local(module, NULL, spvb_type_uint(module, 32));

    spvb_store(module, counter, spvb_hlsl_word(emitter, 0));
    spvb_loop(module);
    spvb_id index = spvb_load(module, counter);
    spvb_store(module, spvb_index(module, array, index), element);
    index = spvb_add(module, index, spvb_hlsl_word(emitter, 1));
    spvb_store(module, counter, index);
    spvb_end_loop_while(module, spvb_less(module, index, spvb_hlsl_word(emitter, type->length)));
    return spvb_load(module, array);
}

/* A value of `type` with `scalar` in every leaf. `made` memoizes by type, so the code grows with
 * the type's declaration and not with its size. */
static spvb_id spread(hlsl_emitter *emitter, const hlsl_type *type, spvb_id scalar, spvb_map *made)
{
    spvb_module *module = emitter->module;
    uint32_t count = spvb_hlsl_part_count(type);
    spvb_id value = spvb_map_get(made, type->number);

    if (value || spvb_error(module) != SPVB_OK) {
        return value;
    }
    if (spvb_hlsl_family(type)) {
        return spvb_convert(module, spvb_hlsl_emit_type(emitter, type), scalar);
    }
    if (spvb_hlsl_is_pointer(type)) {
        spvb_id address = spvb_convert(module, spvb_type_uint(module, 64), scalar);
        return spvb_op_convert_u_to_ptr(module, spvb_hlsl_emit_type(emitter, type), address);
    }
    if (!count) {
        return spvb_constant_null(module, spvb_hlsl_emit_type(emitter, type));
    }
    if (type->kind == HLSL_TYPE_ARRAY && count > LONGEST_LISTED_SPLAT) {
        value = fill_by_loop(emitter, type, spread(emitter, type->element, scalar, made));
    } else {
        spvb_id *parts = SPVB_NEW(&emitter->unit->arena, spvb_id, count);
        for (uint32_t i = 0; i < count; i++) {
            if (i && type->kind == HLSL_TYPE_ARRAY) {
                parts[i] = parts[0];
            } else if (spvb_hlsl_starts_member(emitter, type, i)) {
                parts[i] = spread(emitter, unit_type(emitter, type, i), scalar, made);
            }
        }
        value = spvb_hlsl_emit_from_storage_units(emitter, type, parts);
    }
    spvb_map_set(&emitter->unit->arena, made, type->number, value);
    return value;
}

spvb_id spvb_hlsl_emit_splat(hlsl_emitter *emitter, const hlsl_expression *splat)
{
    spvb_id scalar = spvb_hlsl_emit_value(emitter, splat->operands[0]);
    spvb_map made = {0};
    uint64_t bits = 0;

    if (!spvb_hlsl_family(splat->type) && !splat->type->has_vulkan_types &&
        spvb_hlsl_known_bits(emitter, scalar, &bits) && !bits) {
        return spvb_constant_null(emitter->module, spvb_hlsl_emit_type(emitter, splat->type));
    }
    return spread(emitter, splat->type, scalar, &made);
}
