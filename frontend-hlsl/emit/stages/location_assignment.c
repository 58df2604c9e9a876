/* Assigns locations to stage variables, as DXC does, so that stages from both can be linked.
 * Inputs and outputs are numbered apart.
 *
 * [[vk::location]] and the index of an SV_Target are explicit. Otherwise the variables take
 * consecutive locations in the order of declaration, or under -fvk-stage-io-order=alpha in that of
 * their semantics. A location has four 32-bit components, and each row of a matrix or element of an
 * array starts a new one.
 *
 * -pack-optimized packs the signature instead, by first fit: a variable goes into the first
 * locations that have enough components left.
 *
 *                   plain         packed
 *     float2 a      location 0    location 0, components 0 and 1
 *     float3 b      location 1    location 1, components 0 to 2
 *     float  c      location 2    location 0, component 2
 *
 * This file also lays out the clip and cull distances, which share one built-in array each. */
#include "frontend-hlsl/emit/stages/stages.h"

#include <stdlib.h>
#include <string.h>

enum {
    COMPONENTS = 4, /* Of a location. */
};

static uint32_t components_per_scalar(const hlsl_type *numbers)
{
    return spvb_hlsl_scalar_facts(numbers->scalar)->bits == 64 ? 2 : 1;
}

static uint32_t lanes_per_row(const hlsl_type *numbers)
{
    return spvb_hlsl_is_full_matrix(numbers) ? numbers->columns : numbers->leaf_count;
}

static uint32_t components_per_row(const hlsl_type *numbers)
{
    return lanes_per_row(numbers) * components_per_scalar(numbers);
}

uint32_t spvb_hlsl_location_count(hlsl_emitter *emitter, const hlsl_type *type)
{
    const hlsl_type *numbers = spvb_hlsl_innermost(type);
    uint32_t count = 0;

    if (numbers->kind == HLSL_TYPE_STRUCT) {
        for (uint32_t i = 0; i < numbers->fields.count; i++) {
            if (spvb_hlsl_starts_member(emitter, numbers, i)) {
                count += spvb_hlsl_location_count(emitter, numbers->fields.items[i]->type);
            }
        }
        return count ? type->leaf_count / numbers->leaf_count * count : 0;
    }
    return type->leaf_count / lanes_per_row(numbers) *
           (components_per_row(numbers) > COMPONENTS ? 2 : 1);
}

static const hlsl_attribute *attribute_of(const stage_variable *variable, hlsl_attribute_kind kind)
{
    return spvb_hlsl_find_attribute(variable->declaration->attributes, kind);
}

/* Gives a variable an explicit location, and reports an overlap with another variable. */
static void occupy(hlsl_emitter *emitter, spvb_map *owners, stage_variable *variable,
                   uint32_t location)
{
    uint32_t index = spvb_hlsl_attribute_number(attribute_of(variable, HLSL_ATTRIBUTE_INDEX), 0, 0);
    uint32_t count = spvb_hlsl_location_count(emitter, variable->type);

    variable->location = location;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = spvb_key_pair(index != 0, location + i);
        const stage_variable *owner = spvb_map_get_pointer(owners, key);
        if (owner) {
            spvb_hlsl_error(
                emitter->unit, variable->declaration->span, "%s location %u is taken by '%s'",
                variable->point & OUTPUTS ? "output" : "input", location + i, owner->semantic.text);
            spvb_hlsl_note(emitter->unit, owner->declaration->span, "it is declared here");
            return;
        }
        spvb_map_set_pointer(&emitter->unit->arena, owners, key, variable);
    }
}

static void check_blend_index(hlsl_emitter *emitter, const stage_variable *variable)
{
    const hlsl_attribute *index = attribute_of(variable, HLSL_ATTRIBUTE_INDEX);

    if (!index) {
        return;
    }
    if (variable->point != PIXEL_OUT || !variable->is_target) {
        spvb_hlsl_error(emitter->unit, index->span, "only an SV_Target can have vk::index");
    } else if (!attribute_of(variable, HLSL_ATTRIBUTE_LOCATION)) {
        spvb_hlsl_error(emitter->unit, index->span, "vk::index needs a vk::location beside it");
    } else if (spvb_hlsl_attribute_number(index, 0, 0) > 1) {
        spvb_hlsl_error(emitter->unit, index->span, "the index of a blend source is 0 or 1");
    }
}

/* The first component that is free in all of `count` locations, aligned for the scalar. */
static uint32_t free_component(const uint32_t *used, uint32_t count, uint32_t alignment)
{
    uint32_t component = 0;

    for (uint32_t i = 0; i < count && component < COMPONENTS; i++) {
        component = used[i] > component ? used[i] : component;
    }
    return (component + alignment - 1) / alignment * alignment;
}

/* First fit: takes the first run of locations with room, or else new ones. `used` has the number of
 * components that are taken in each location. */
static void pack(hlsl_emitter *emitter, spvb_word_array *used, stage_variable *variable)
{
    const hlsl_type *numbers = spvb_hlsl_innermost(variable->type);
    uint32_t count = spvb_hlsl_location_count(emitter, variable->type);
    uint32_t width = components_per_row(numbers);

    variable->location = used->count;
    for (uint32_t start = 0; start + count <= used->count; start++) {
        uint32_t component =
            free_component(used->items + start, count, components_per_scalar(numbers));
        if (component + width <= COMPONENTS) {
            variable->location = start;
            variable->component = component;
            break;
        }
    }
    while (used->count < variable->location + count) {
        SPVB_PUSH(&emitter->unit->arena, used, 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        used->items[variable->location + i] = variable->component + width;
    }
}

/* By semantic. Until it is assigned, `location` holds the order of declaration, which breaks
 * ties. */
static int compare_names(const void *left, const void *right)
{
    const stage_variable *a = *(stage_variable *const *)left;
    const stage_variable *b = *(stage_variable *const *)right;
    int order = strcmp(a->semantic.text, b->semantic.text);

    return order ? order : (a->location > b->location) - (a->location < b->location);
}

/* Patch constants come first. */
static int compare_for_packing(const void *left, const void *right)
{
    const stage_variable *a = *(stage_variable *const *)left;
    const stage_variable *b = *(stage_variable *const *)right;
    int order = (a->vertices != 0) - (b->vertices != 0);

    return order ? order : (a->location > b->location) - (a->location < b->location);
}

static void assign_in_order(hlsl_emitter *emitter, stage_variables *located, bool is_output)
{
    const hlsl_options *options = &emitter->unit->options;
    hlsl_stage stage = emitter->entry_point->stage;
    bool is_packed = options->packs_signatures && !options->orders_stage_io_by_name &&
                     located->items[0]->point != VERTEX_IN;
    spvb_word_array used = {0};
    uint32_t next = 0;

    /* A domain shader may declare its control points and patch constants in either order, so
     * between the two tessellation stages the variables are always sorted. */
    if (options->orders_stage_io_by_name ||
        stage == (is_output ? HLSL_STAGE_HULL : HLSL_STAGE_DOMAIN)) {
        qsort((void *)located->items, located->count, sizeof(stage_variable *),
              is_packed ? compare_for_packing : compare_names);
    }
    for (uint32_t i = 0; i < located->count; i++) {
        stage_variable *variable = located->items[i];
        if (is_packed) {
            pack(emitter, &used, variable);
        } else {
            variable->location = next;
            next += spvb_hlsl_location_count(emitter, variable->type);
        }
    }
}

static void assign_side(hlsl_emitter *emitter, bool is_output)
{
    const stage_variables *all = &emitter->stages->variables;
    stage_variables located = {0};
    const hlsl_attribute *given = NULL;
    const stage_variable *lacking = NULL;
    spvb_map owners = {0};

    for (uint32_t i = 0; i < all->count; i++) {
        stage_variable *variable = all->items[i];
        const hlsl_attribute *location = attribute_of(variable, HLSL_ATTRIBUTE_LOCATION);
        if (variable->is_builtin || spvb_hlsl_is_decorated_by_hand(variable) ||
            (variable->point & (TASK_IN | TASK_OUT)) ||
            ((variable->point & OUTPUTS) != 0) != is_output) {
            continue;
        }
        if (location) {
            given = location;
            occupy(emitter, &owners, variable, spvb_hlsl_attribute_number(location, 0, 0));
        } else if (variable->is_target) {
            lacking = variable;
            occupy(emitter, &owners, variable, variable->semantic.index);
        } else {
            lacking = variable;
            variable->location = i;
            SPVB_PUSH(&emitter->unit->arena, &located, variable);
        }
    }
    if (given && lacking) {
        spvb_hlsl_error(emitter->unit, lacking->declaration->span,
                        "'%s' needs a vk::location, since another %s has one",
                        lacking->semantic.text, is_output ? "output" : "input");
        spvb_hlsl_note(emitter->unit, given->span, "give one to all or to none");
    } else if (located.count) {
        assign_in_order(emitter, &located, is_output);
    }
}

static int compare_indices(const void *left, const void *right)
{
    uint32_t a = (*(stage_variable *const *)left)->semantic.index;
    uint32_t b = (*(stage_variable *const *)right)->semantic.index;

    return (a > b) - (a < b);
}

/* All distances of one kind share an array, in the order of their semantics' indices. */
static void join_distances(hlsl_emitter *emitter, const stage_variable *first)
{
    const stage_variables *all = &emitter->stages->variables;
    stage_variables sharing = {0};
    uint32_t length = 0;

    for (uint32_t i = 0; i < all->count; i++) {
        stage_variable *variable = all->items[i];
        if (variable->is_builtin && variable->builtin.name == first->builtin.name &&
            variable->point == first->point && variable->stream == first->stream) {
            SPVB_PUSH(&emitter->unit->arena, &sharing, variable);
            length += variable->type->leaf_count;
        }
    }
    if (sharing.count > 1) {
        qsort((void *)sharing.items, sharing.count, sizeof(stage_variable *), compare_indices);
    }
    for (uint32_t i = 0, offset = 0; i < sharing.count; i++) {
        sharing.items[i]->builtin.length = length;
        sharing.items[i]->first_scalar = offset;
        offset += sharing.items[i]->type->leaf_count;
    }
}

void spvb_hlsl_assign_locations(hlsl_emitter *emitter)
{
    const stage_variables *all = &emitter->stages->variables;

    for (uint32_t i = 0; i < all->count; i++) {
        check_blend_index(emitter, all->items[i]);
        if (all->items[i]->is_builtin && !all->items[i]->builtin.length) {
            join_distances(emitter, all->items[i]);
        }
    }
    assign_side(emitter, false);
    assign_side(emitter, true);
}
