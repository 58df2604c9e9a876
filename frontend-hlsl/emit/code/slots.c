/* Sets of origins, and how the resources in a type are numbered in them. */
#include "frontend-hlsl/emit/code/origins.h"

#include <string.h>

enum {
    ORIGINS_PER_STEP = 8,
};

/* One for each field, and then their sum. */
static const uint32_t *first_slots(hlsl_emitter *emitter, const hlsl_type *type)
{
    spvb_arena *arena = &emitter->unit->arena;
    uint32_t *slots = spvb_map_get_pointer(&emitter->origins->first_slots, type->number);

    if (!slots) {
        slots = SPVB_NEW(arena, uint32_t, type->fields.count + 1);
        for (uint32_t i = 0; i < type->fields.count; i++) {
            slots[i + 1] = slots[i] + spvb_hlsl_slot_count(emitter, type->fields.items[i]->type);
        }
        spvb_map_set_pointer(arena, &emitter->origins->first_slots, type->number, slots);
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
        uint32_t offset = type->kind == HLSL_TYPE_STRUCT ? first_slots(emitter, type)[i] : 0;
        spvb_hlsl_list_slots(emitter, spvb_hlsl_part_type(emitter->program->types, type, i),
                             first + offset, slots);
    }
}

static uint64_t rank_of(hlsl_origin origin)
{
    return spvb_key_pair(origin.slot, spvb_hlsl_descriptor_number(origin.descriptor));
}

static uint32_t count_below(hlsl_origins set, uint64_t rank)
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

static bool add_origin(hlsl_emitter *emitter, hlsl_origins *set, hlsl_origin origin)
{
    uint32_t position = count_below(*set, rank_of(origin));

    if (position < set->count && rank_of(set->items[position]) == rank_of(origin)) {
        return false;
    }
    SPVB_PUSH(&emitter->unit->arena, set, origin);
    memmove(set->items + position + 1, set->items + position,
            (set->count - 1 - position) * sizeof origin);
    set->items[position] = origin;
    return true;
}

static void count_copies(hlsl_emitter *emitter, hlsl_origins set)
{
    spvb_hlsl_repeat(emitter->unit, set.count / ORIGINS_PER_STEP, emitter->code->location,
                     "copies of aggregates");
}

bool spvb_hlsl_add_origins(hlsl_emitter *emitter, hlsl_origins *set, hlsl_origins added,
                           uint32_t first)
{
    bool has_grown = false;

    count_copies(emitter, added);
    for (uint32_t i = 0; i < added.count; i++) {
        hlsl_origin origin = {first + added.items[i].slot, added.items[i].descriptor};
        has_grown |= add_origin(emitter, set, origin);
    }
    return has_grown;
}

hlsl_origins spvb_hlsl_slice_origins(hlsl_emitter *emitter, hlsl_origins set, uint32_t first,
                                     uint32_t count)
{
    hlsl_origins slice = {0};

    for (uint32_t i = count_below(set, spvb_key_pair(first, 0));
         i < set.count && set.items[i].slot - first < count; i++) {
        SPVB_PUSH(&emitter->unit->arena, &slice,
                  (hlsl_origin){set.items[i].slot - first, set.items[i].descriptor});
    }
    count_copies(emitter, slice);
    return slice;
}

typedef struct declared_walk {
    const hlsl_expression *expression;
    spvb_word_array fields;
    hlsl_origins found;
    uint32_t slot;
} declared_walk;

static void add_declared(hlsl_emitter *emitter, declared_walk *walk, const hlsl_type *type)
{
    type = spvb_hlsl_innermost(type);
    if (spvb_hlsl_is_resource(type)) {
        hlsl_origin origin = {walk->slot++,
                              spvb_hlsl_descriptor_of(emitter, walk->expression, walk->fields.items,
                                                      walk->fields.count)};
        if (origin.descriptor) {
            add_origin(emitter, &walk->found, origin);
        }
    }
    for (uint32_t i = 0; type->has_objects && i < type->fields.count; i++) {
        spvb_hlsl_repeat(emitter->unit, 1, walk->expression->span, "copies of aggregates");
        SPVB_PUSH(&emitter->unit->arena, &walk->fields, i);
        add_declared(emitter, walk, type->fields.items[i]->type);
        walk->fields.count--;
    }
}

hlsl_origins spvb_hlsl_declared_origins(hlsl_emitter *emitter, const hlsl_expression *expression)
{
    declared_walk walk = {.expression = expression};

    add_declared(emitter, &walk, expression->type);
    return walk.found;
}
