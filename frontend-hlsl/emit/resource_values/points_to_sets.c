/* Points-to sets as sorted arrays, and the numbering of a type's resources as slots. */
#include "frontend-hlsl/emit/resource_values/points_to.h"

#include <string.h>

enum {
    ENTRIES_PER_STEP = 8,
};

/* The first slot of each field, and then the total. */
static const uint32_t *first_slots(hlsl_emitter *emitter, const hlsl_type *type)
{
    spvb_arena *arena = &emitter->unit->arena;
    uint32_t *slots = spvb_map_get_pointer(&emitter->points_to->first_slots, type->number);

    if (!slots) {
        slots = SPVB_NEW(arena, uint32_t, type->fields.count + 1);
        for (uint32_t i = 0; i < type->fields.count; i++) {
            slots[i + 1] = slots[i] + spvb_hlsl_slot_count(emitter, type->fields.items[i]->type);
        }
        spvb_map_set_pointer(arena, &emitter->points_to->first_slots, type->number, slots);
    }
    return slots;
}

uint32_t spvb_hlsl_slot_count(hlsl_emitter *emitter, const hlsl_type *type)
{
    if (!type->has_objects) {
        return 0;
    }
    type = spvb_hlsl_innermost(type);
    return type->kind == HLSL_TYPE_STRUCT ? first_slots(emitter, type)[type->fields.count]
                                          : spvb_hlsl_is_resource(type);
}

uint32_t spvb_hlsl_first_slot(hlsl_emitter *emitter, const hlsl_type *type, uint32_t field)
{
    return first_slots(emitter, type)[field];
}

void spvb_hlsl_list_slots(hlsl_emitter *emitter, const hlsl_type *type, uint32_t first,
                          spvb_word_array *slots)
{
    if (!spvb_hlsl_slot_count(emitter, type)) {
        return;
    }
    if (!spvb_hlsl_part_count(type)) {
        SPVB_PUSH(&emitter->unit->arena, slots, first);
    }
    for (uint32_t i = 0; i < spvb_hlsl_part_count(type); i++) {
        uint32_t skipped = type->kind == HLSL_TYPE_STRUCT ? first_slots(emitter, type)[i] : 0;
        spvb_hlsl_list_slots(emitter, spvb_hlsl_part_type(emitter->program->types, type, i),
                             first + skipped, slots);
    }
}

static uint64_t rank_of(hlsl_points_to_entry entry)
{
    return spvb_key_pair(entry.slot, spvb_hlsl_descriptor_number(entry.descriptor));
}

static uint32_t count_below(hlsl_points_to set, uint64_t rank)
{
    uint32_t low = 0;
    uint32_t high = set.count;

    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (rank_of(set.items[middle]) < rank) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool add_entry(hlsl_emitter *emitter, hlsl_points_to *set, hlsl_points_to_entry entry)
{
    uint32_t index = count_below(*set, rank_of(entry));

    if (index < set->count && rank_of(set->items[index]) == rank_of(entry)) {
        return false;
    }
    SPVB_PUSH(&emitter->unit->arena, set, entry);
    memmove(set->items + index + 1, set->items + index, (set->count - 1 - index) * sizeof entry);
    set->items[index] = entry;
    return true;
}

static void count_copies(hlsl_emitter *emitter, hlsl_points_to set)
{
    spvb_hlsl_repeat(emitter->unit, set.count / ENTRIES_PER_STEP, emitter->bodies->span,
                     "copies of aggregates");
}

bool spvb_hlsl_merge_points_to(hlsl_emitter *emitter, hlsl_points_to *set, hlsl_points_to added,
                               uint32_t first)
{
    bool has_grown = false;

    count_copies(emitter, added);
    for (uint32_t i = 0; i < added.count; i++) {
        hlsl_points_to_entry entry = {first + added.items[i].slot, added.items[i].descriptor};
        has_grown |= add_entry(emitter, set, entry);
    }
    return has_grown;
}

hlsl_points_to spvb_hlsl_slice_points_to(hlsl_emitter *emitter, hlsl_points_to set, uint32_t first,
                                         uint32_t count)
{
    hlsl_points_to slice = {0};

    for (uint32_t i = count_below(set, spvb_key_pair(first, 0));
         i < set.count && set.items[i].slot - first < count; i++) {
        SPVB_PUSH(&emitter->unit->arena, &slice,
                  (hlsl_points_to_entry){set.items[i].slot - first, set.items[i].descriptor});
    }
    count_copies(emitter, slice);
    return slice;
}

typedef struct declared_walk {
    const hlsl_expression *expression;
    spvb_word_array fields;
    hlsl_points_to found;
    uint32_t slot;
} declared_walk;

static void add_declared(hlsl_emitter *emitter, declared_walk *walk, const hlsl_type *type)
{
    type = spvb_hlsl_innermost(type);
    if (spvb_hlsl_is_resource(type)) {
        hlsl_points_to_entry entry = {
            walk->slot++, spvb_hlsl_descriptor_of(emitter, walk->expression, walk->fields.items,
                                                  walk->fields.count)};
        if (entry.descriptor) {
            add_entry(emitter, &walk->found, entry);
        }
    }
    for (uint32_t i = 0; type->has_objects && i < type->fields.count; i++) {
        spvb_hlsl_repeat(emitter->unit, 1, walk->expression->span, "copies of aggregates");
        SPVB_PUSH(&emitter->unit->arena, &walk->fields, i);
        add_declared(emitter, walk, type->fields.items[i]->type);
        walk->fields.count--;
    }
}

hlsl_points_to spvb_hlsl_declared_points_to(hlsl_emitter *emitter,
                                            const hlsl_expression *expression)
{
    declared_walk walk = {.expression = expression};

    add_declared(emitter, &walk, expression->type);
    return walk.found;
}
