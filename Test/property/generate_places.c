/* Variables, and random paths into them. */
#include "property/generate.h"
#include "property/layout.h"

enum {
    MOST_PUSHED_BYTES = 128,
    /* A swizzle has a hexadecimal digit for each lane. */
    MOST_SWIZZLED_LANES = 16,
};

variable_node *new_variable(generator *g, const value_type *type, variable_home home)
{
    variable_node *made = SPVB_NEW(test_arena(), variable_node, 1);

    *made = (variable_node){.type = type,
                            .home = home,
                            .is_writable = home != IN_PARAMETER,
                            .number = g->program->variables.count};
    SPVB_PUSH(test_arena(), &g->program->variables, made);
    return made;
}

const variable_node *new_buffer_member(generator *g, const value_type *type, bool is_writable)
{
    variable_node *made = new_variable(g, type, IN_BUFFER);

    made->is_writable = is_writable;
    made->initial = random_cells(g, type);
    made->is_row_major = random_chance(g->dice, 50);
    made->gap = random_chance(g->dice, 10) ? random_between(g->dice, 1, 40) : 0;
    for (;;) {
        buffer_node *home = &g->program->buffers[random_below(g->dice, BUFFER_COUNT)];
        SPVB_PUSH(test_arena(), &home->members, made);
        bool fits = home->storage != SpvStorageClassPushConstant ||
                    map_buffer(home).size <= MOST_PUSHED_BYTES;
        if (fits && (!is_writable || home->storage == SpvStorageClassStorageBuffer)) {
            return made;
        }
        home->members.count--;
    }
}

const expression *place_of_variable(const variable_node *variable)
{
    expression *place = new_expression(VARIABLE, variable->type, NULL, NULL);

    place->variable = variable;
    return place;
}

/* Whether a path leads from one type to the other. */
static bool holds(const value_type *whole, const value_type *wanted)
{
    if (whole == wanted || (whole->form == VECTOR && wanted->form == VECTOR && wanted->count > 1 &&
                            whole->parts[0] == wanted->parts[0])) {
        return true;
    }
    for (uint32_t i = 0; i < MOST_MEMBERS && whole->parts[i]; i++) {
        if (holds(whole->parts[i], wanted)) {
            return true;
        }
    }
    return false;
}

/* One of the variables in scope that hold `wanted`, or of the writable ones if that is NULL. */
static const variable_node *random_variable(generator *g, const value_type *wanted)
{
    const variable_node *chosen = NULL;
    uint32_t weight_so_far = 0;

    for (uint32_t i = 0; i < g->globals.count + g->at.locals.count; i++) {
        bool is_global = i < g->globals.count;
        const variable_node *each =
            is_global ? g->globals.items[i] : g->at.locals.items[i - g->globals.count];
        uint32_t weight = is_global ? 1 : 3;
        if (wanted ? holds(each->type, wanted) : each->is_writable) {
            weight_so_far += weight;
            chosen = random_below(g->dice, weight_so_far) < weight ? each : chosen;
        }
    }
    return chosen;
}

static const expression *random_index(generator *g, uint32_t count)
{
    const value_type *integer = random_scalar_type(g, INTEGER);

    return new_expression(MODULO, integer, random_expression(g, integer, 0),
                          new_constant(integer, count));
}

/* Part `index`, or as likely any part of the same type. */
static const expression *step_into(generator *g, const expression *whole, uint32_t index)
{
    const value_type *part = part_type(whole->type, index);

    if (whole->type->form != STRUCT && random_chance(g->dice, 50)) {
        return new_expression(INDEX, part, whole, random_index(g, whole->type->count));
    }
    expression *field = new_expression(FIELD, part, whole, NULL);
    field->index = index;
    return field;
}

static uint32_t swizzled_lane_count(const value_type *vector)
{
    return vector->count < MOST_SWIZZLED_LANES ? vector->count : MOST_SWIZZLED_LANES;
}

static const expression *swizzle(generator *g, const expression *vector, const value_type *type,
                                 bool must_differ)
{
    expression *made = new_expression(SWIZZLE, type, vector, NULL);
    uint32_t taken = 0;

    while (made->lanes.count < type->cell_count) {
        uint32_t lane = random_below(g->dice, swizzled_lane_count(vector->type));
        if (!must_differ || !(taken >> lane & 1)) {
            SPVB_PUSH(test_arena(), &made->lanes, lane);
        }
        taken |= 1U << lane;
    }
    return made;
}

const expression *random_writable_place(generator *g)
{
    const variable_node *root = random_variable(g, NULL);

    if (!root || random_chance(g->dice, 25)) {
        root = new_buffer_member(g, random_type(g), true);
        SPVB_PUSH(test_arena(), &g->globals, root);
    }
    const expression *place = place_of_variable(root);
    while (place->type->form != SCALAR && random_chance(g->dice, 50)) {
        const value_type *whole = place->type;
        if (whole->form == VECTOR && random_chance(g->dice, 60)) {
            uint32_t count = random_between(g->dice, 1, swizzled_lane_count(whole));
            const value_type *lanes = sequence_type(g->types, VECTOR, whole->parts[0], count);
            place = swizzle(g, place, count == 1 ? whole->parts[0] : lanes, true);
        } else {
            place = step_into(g, place, random_below(g->dice, whole->count));
        }
    }
    return place;
}

/* A type that holds `wanted`, which may be that type itself. */
static const value_type *random_holder(generator *g, const value_type *wanted)
{
    for (int attempt = 0; attempt < 4; attempt++) {
        const value_type *holder = random_type(g);
        if (holds(holder, wanted)) {
            return holder;
        }
    }
    return wanted;
}

static const expression *random_root(generator *g, const value_type *wanted, uint32_t depth)
{
    if (depth) {
        const value_type *holder = random_holder(g, wanted);
        return new_expression(TEMPORARY, holder, random_expression(g, holder, depth - 1), NULL);
    }
    const variable_node *root = random_variable(g, wanted);
    if (!root || random_chance(g->dice, 15)) {
        root = new_buffer_member(g, random_holder(g, wanted), false);
        SPVB_PUSH(test_arena(), &g->globals, root);
    }
    return place_of_variable(root);
}

const expression *random_place(generator *g, const value_type *type, uint32_t depth)
{
    const expression *place = random_root(g, type, depth);

    while (place->type != type) {
        uint32_t index = random_below(g->dice, place->type->count);
        if (place->type->form == VECTOR && (type->form == VECTOR || random_chance(g->dice, 25))) {
            place = swizzle(g, place, type, false);
        } else if (holds(part_type(place->type, index), type)) {
            place = step_into(g, place, index);
        }
    }
    return place;
}
