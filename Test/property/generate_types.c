/* Random types, and random values of them. */
#include "property/generate.h"

enum {
    /* More would cost the driver's compiler time, and reach no other code of ours. */
    MOST_CELLS = 40
};

const value_type *random_scalar_type(generator *g, scalar_kind kinds)
{
    scalar_kind kind = 0;
    uint32_t bits = 32;

    while (!(kind & kinds)) {
        kind = 1 << random_below(g->dice, 4);
    }
    if (random_chance(g->dice, g->profile->other_width_chance)) {
        bits = 8U << random_between(g->dice, kind == FLOATING, 3);
    }
    return scalar_type(g->types, kind, bits);
}

uint32_t random_lane_count(generator *g)
{
    if (!g->profile->is_relaxed) {
        return random_between(g->dice, 2, 4);
    }
    return random_between(g->dice, 1, random_chance(g->dice, 60) ? 9 : 20);
}

uint32_t random_matrix_side(generator *g)
{
    if (!g->profile->is_relaxed) {
        return random_between(g->dice, 2, 4);
    }
    return random_between(g->dice, 1, random_chance(g->dice, 85) ? 4 : 6);
}

static const value_type *random_shape(generator *g)
{
    type_form form = random_below(g->dice, MATRIX + 1);
    bool must_be_float = form == MATRIX && !g->profile->is_relaxed;
    const value_type *scalar = random_scalar_type(g, must_be_float ? FLOATING : ANY_KIND);

    if (form == SCALAR) {
        return scalar;
    }
    if (form == VECTOR) {
        return sequence_type(g->types, VECTOR, scalar, random_lane_count(g));
    }
    const value_type *column = sequence_type(g->types, VECTOR, scalar, random_matrix_side(g));
    return sequence_type(g->types, MATRIX, column, random_matrix_side(g));
}

static const value_type *random_aggregate(generator *g)
{
    value_type made = {.form = STRUCT, .count = random_between(g->dice, 1, MOST_MEMBERS)};

    /* A select of more than 16 leaves is lowered in another way. */
    if (random_chance(g->dice, 10)) {
        const value_type *scalar = random_scalar_type(g, ANY_KIND);
        return sequence_type(g->types, ARRAY, scalar, random_between(g->dice, 15, 19));
    }
    if (random_chance(g->dice, 40)) {
        return sequence_type(g->types, ARRAY, random_type(g), made.count);
    }
    for (uint32_t i = 0; i < made.count; i++) {
        made.parts[i] = random_type(g);
        made.is_row_major[i] = random_chance(g->dice, 50);
    }
    return add_type(g->types, made);
}

const value_type *random_type(generator *g)
{
    const value_type *made = NULL;

    while (!made || made->cell_count > MOST_CELLS) {
        if (random_chance(g->dice, 25)) {
            made = g->types->items[random_below(g->dice, g->types->count)];
        } else if (random_chance(g->dice, g->profile->aggregate_chance)) {
            made = random_aggregate(g);
        } else {
            made = random_shape(g);
        }
    }
    return made;
}

static cell random_cell(generator *g, const value_type *scalar)
{
    cell small = (cell)random_below(g->dice, 11) - 4;

    if (scalar->kind == BOOLEAN) {
        return random_chance(g->dice, 50);
    }
    if (scalar->kind == FLOATING) {
        return small;
    }
    return wrapped(scalar, random_chance(g->dice, 70) ? (uint64_t)small : random_bits(g->dice));
}

const cell *random_cells(generator *g, const value_type *type)
{
    cell *cells = SPVB_NEW(test_arena(), cell, type->cell_count);
    bool is_null = random_chance(g->dice, 5);

    for (uint32_t i = 0; i < type->cell_count && !is_null; i++) {
        cells[i] = random_cell(g, cell_type(type, i));
    }
    return cells;
}
