/* Random expressions of a given type. Each maker returns NULL if it cannot make that type.
 *
 * What would often be undefined is guarded here. The evaluator rejects what is left. */
#include "property/generate.h"

expression *new_expression(operation_kind operation, const value_type *type,
                           const expression *first, const expression *second)
{
    expression *made = SPVB_NEW(test_arena(), expression, 1);

    made->operation = operation;
    made->type = type;
    if (first) {
        SPVB_PUSH(test_arena(), &made->operands, first);
    }
    if (second) {
        SPVB_PUSH(test_arena(), &made->operands, second);
    }
    return made;
}

const expression *new_constant(const value_type *scalar, cell value)
{
    expression *made = new_expression(CONSTANT, scalar, NULL, NULL);

    made->cells = spvb_arena_copy(test_arena(), &value, 1, sizeof value);
    return made;
}

static expression *add_operand(generator *g, expression *node, const value_type *type,
                               uint32_t depth)
{
    const expression *operand = random_expression(g, type, depth);

    SPVB_PUSH(test_arena(), &node->operands, operand);
    return node;
}

static expression *applied_to(generator *g, operation_kind operation, const value_type *result,
                              const value_type *operand, uint32_t depth)
{
    return add_operand(g, new_expression(operation, result, NULL, NULL), operand, depth);
}

static const expression *with_constant(operation_kind operation, const expression *value,
                                       cell number)
{
    return new_expression(operation, value->type, value,
                          new_constant(cell_type(value->type, 0), number));
}

static const value_type *bools_like(generator *g, const value_type *shape)
{
    return with_scalar(g->types, shape, scalar_type(g->types, BOOLEAN, 0));
}

/* A type of the same shape. Only a relaxed program has matrices that are not of floats. */
static const value_type *random_like(generator *g, const value_type *shape, scalar_kind kinds)
{
    bool must_be_float = shape->form == MATRIX && !g->profile->is_relaxed;

    return with_scalar(g->types, shape, random_scalar_type(g, must_be_float ? FLOATING : kinds));
}

static const value_type *vector_of(generator *g, const value_type *like, uint32_t lanes)
{
    return sequence_type(g->types, VECTOR, cell_type(like, 0), lanes);
}

static const value_type *matrix_of(generator *g, const value_type *like, uint32_t rows,
                                   uint32_t columns)
{
    return sequence_type(g->types, MATRIX, vector_of(g, like, rows), columns);
}

/* Two operands, of which one may be a scalar. */
static expression *binary(generator *g, operation_kind operation, const value_type *result,
                          const value_type *first, const value_type *second, uint32_t depth)
{
    uint32_t scalar = random_below(g->dice, 8);
    expression *made =
        applied_to(g, operation, result, scalar == 0 ? cell_type(first, 0) : first, depth);

    return add_operand(g, made, scalar == 1 ? cell_type(second, 0) : second, depth);
}

static const expression *make_arithmetic(generator *g, const value_type *type, uint32_t depth)
{
    static const scalar_kind kinds[OPERATION_COUNT] = {
        [ADD] = NUMBER,           [SUBTRACT] = NUMBER,       [MULTIPLY] = NUMBER,
        [DIVIDE] = INTEGER,       [REMAINDER] = INTEGER,     [MODULO] = INTEGER,
        [MINIMUM] = NUMBER,       [MAXIMUM] = NUMBER,        [AND] = INTEGER | BOOLEAN,
        [OR] = INTEGER | BOOLEAN, [XOR] = INTEGER | BOOLEAN, [SHIFT_LEFT] = INTEGER,
        [SHIFT_RIGHT] = INTEGER,  [NEGATE] = NUMBER,         [ABSOLUTE] = NUMBER,
        [NOT] = INTEGER | BOOLEAN};
    operation_kind operation = random_between(g->dice, ADD, NOT);
    bool is_shift = operation == SHIFT_LEFT || operation == SHIFT_RIGHT;

    if (!(kinds[operation] & type->kind)) {
        return NULL;
    }
    if (operation >= NEGATE) {
        return applied_to(g, operation, type, type, depth);
    }
    expression *made =
        binary(g, operation, type, type, is_shift ? random_like(g, type, INTEGER) : type, depth);
    const expression **second = &made->operands.items[1];
    if (is_shift) {
        *second = with_constant(AND, *second, type->bits - 1);
    } else if (operation >= DIVIDE && operation <= MODULO) {
        *second = with_constant(OR, *second, 1);
    }
    return made;
}

static const expression *make_comparison(generator *g, const value_type *type, uint32_t depth)
{
    if (type->kind != BOOLEAN) {
        return NULL;
    }
    operation_kind operation = random_between(g->dice, EQUAL, GREATER_EQUAL);
    const value_type *compared = random_like(g, type, operation <= NOT_EQUAL ? ANY_KIND : NUMBER);
    return binary(g, operation, type, compared, compared, depth);
}

static const expression *make_conversion(generator *g, const value_type *type, uint32_t depth)
{
    if (!type->kind) {
        return NULL;
    }
    const value_type *from =
        random_like(g, random_chance(g->dice, 10) ? cell_type(type, 0) : type, ANY_KIND);
    const expression *value = random_expression(g, from, depth);
    if (type->kind == FLOATING && (from->kind & INTEGER)) {
        value = with_constant(REMAINDER, value, 8);
    } else if (type->kind == UNSIGNED && from->kind == FLOATING) {
        value = new_expression(ABSOLUTE, from, value, NULL);
    }
    return new_expression(CONVERT, type, value, NULL);
}

static const expression *make_i1_conversion(generator *g, const value_type *type, uint32_t depth)
{
    if (!type->kind) {
        return NULL;
    }
    operation_kind operation = random_between(g->dice, SIGNED_I1, UNSIGNED_I1);
    return applied_to(g, operation, type,
                      random_like(g, type, type->kind == BOOLEAN ? INTEGER : BOOLEAN), depth);
}

static const expression *make_bitcast(generator *g, const value_type *type, uint32_t depth)
{
    if (!(type->kind & INTEGER)) {
        return NULL;
    }
    const value_type *from = random_like(g, type, INTEGER);
    uint32_t bits = type->bits * type->cell_count;
    if (from->bits != type->bits) {
        uint32_t lanes = bits / from->bits;
        if (type->form == MATRIX || bits % from->bits ||
            lanes > (g->profile->is_relaxed ? 24 : 4)) {
            return NULL;
        }
        from = lanes == 1 ? cell_type(from, 0) : vector_of(g, from, lanes);
    }
    return applied_to(g, BITCAST, type, from, depth);
}

static expression *start_select(generator *g, const value_type *type, uint32_t depth)
{
    bool is_by_element = type->kind && random_chance(g->dice, 50) &&
                         (type->form != MATRIX || g->profile->is_relaxed);

    return applied_to(g, SELECT, type, bools_like(g, is_by_element ? type : cell_type(type, 0)),
                      depth);
}

static const expression *make_select(generator *g, const value_type *type, uint32_t depth)
{
    expression *made = add_operand(g, start_select(g, type, depth), type, depth);
    bool is_scalar = type->kind && random_chance(g->dice, 10);

    return add_operand(g, made, is_scalar ? cell_type(type, 0) : type, depth);
}

static const expression *with_random_part(generator *g, const expression *whole, uint32_t depth)
{
    expression *made = new_expression(WITH_PART, whole->type, whole, NULL);

    made->index = random_below(g->dice, whole->type->count);
    return add_operand(g, made, part_type(whole->type, made->index), depth);
}

/* A value that is poison or undefined, in whole or in part. */
static const expression *random_doubtful(generator *g, const value_type *type, uint32_t depth)
{
    if (random_chance(g->dice, 35)) {
        return new_expression(random_between(g->dice, POISON, UNDEFINED), type, NULL, NULL);
    }
    const expression *doubtful = random_doubtful(g, type, 0);
    if (type->form != SCALAR && random_chance(g->dice, 50)) {
        return with_random_part(g, doubtful, depth);
    }
    expression *made = add_operand(g, start_select(g, type, 0), type, depth);
    SPVB_PUSH(test_arena(), &made->operands, doubtful);
    return made;
}

static const expression *make_freeze(generator *g, const value_type *type, uint32_t depth)
{
    const expression *value = random_chance(g->dice, 50) ? random_doubtful(g, type, depth)
                                                         : random_expression(g, type, depth);

    return new_expression(FREEZE, type, value, NULL);
}

static const expression *make_reduction(generator *g, const value_type *type, uint32_t depth)
{
    if (type->kind != BOOLEAN || type->form != SCALAR) {
        return NULL;
    }
    const value_type *shape = random_type(g);
    if (!shape->kind || (shape->form == MATRIX && !g->profile->is_relaxed)) {
        return NULL;
    }
    return applied_to(g, random_between(g->dice, ANY, ALL), type, bools_like(g, shape), depth);
}

static const expression *make_short_circuit(generator *g, const value_type *type, uint32_t depth)
{
    if (type->kind != BOOLEAN || type->form != SCALAR) {
        return NULL;
    }
    return binary(g, random_between(g->dice, AND_THEN, OR_ELSE), type, type, type, depth);
}

static const expression *make_product(generator *g, const value_type *type, uint32_t depth)
{
    if (!(type->kind & (g->profile->is_relaxed ? NUMBER : FLOATING))) {
        return NULL;
    }
    uint32_t terms = type->form == SCALAR ? random_lane_count(g) : random_matrix_side(g);
    const value_type *left = vector_of(g, type, terms);
    const value_type *right = left;
    if (type->form == MATRIX) {
        left = matrix_of(g, type, type->parts[0]->count, terms);
        right = matrix_of(g, type, terms, type->count);
    } else if (type->form == VECTOR && type->count > 8) {
        return NULL;
    } else if (type->form == VECTOR && random_chance(g->dice, 50)) {
        left = matrix_of(g, type, type->count, terms);
    } else if (type->form == VECTOR) {
        right = matrix_of(g, type, terms, type->count);
    }
    return add_operand(g, applied_to(g, PRODUCT, type, left, depth), right, depth);
}

static const expression *make_transpose(generator *g, const value_type *type, uint32_t depth)
{
    if (type->form != MATRIX) {
        return NULL;
    }
    return applied_to(g, TRANSPOSE, type, matrix_of(g, type, type->count, type->parts[0]->count),
                      depth);
}

static const expression *make_construction(generator *g, const value_type *type, uint32_t depth)
{
    if (type->form == SCALAR || (type->form == ARRAY && type->count > MOST_MEMBERS)) {
        return NULL;
    }
    expression *made = new_expression(CONSTRUCT, type, NULL, NULL);
    for (uint32_t filled = 0; filled < type->count;) {
        uint32_t run = type->form == VECTOR ? random_between(g->dice, 1, type->count - filled) : 1;
        add_operand(g, made, run > 1 ? vector_of(g, type, run) : part_type(type, filled),
                    depth / 2);
        filled += run;
    }
    return made;
}

static const expression *make_extraction(generator *g, const value_type *type, uint32_t depth)
{
    const value_type *whole = random_type(g);
    uint32_t index = random_below(g->dice, whole->count);

    if (whole->form == SCALAR || part_type(whole, index) != type) {
        return NULL;
    }
    expression *made = applied_to(g, EXTRACT, type, whole, depth);
    made->index = index;
    return made;
}

static const expression *make_insertion(generator *g, const value_type *type, uint32_t depth)
{
    return type->form == SCALAR ? NULL
                                : with_random_part(g, random_expression(g, type, depth), depth);
}

static const expression *make_shuffle(generator *g, const value_type *type, uint32_t depth)
{
    if (type->form > VECTOR || (type->form == VECTOR && type->count == 1)) {
        return NULL;
    }
    const value_type *from = vector_of(g, type, random_lane_count(g));
    expression *made = applied_to(g, SHUFFLE, type, from, depth);
    while (made->lanes.count < type->cell_count) {
        SPVB_PUSH(test_arena(), &made->lanes, random_below(g->dice, from->count));
    }
    return made;
}

static const expression *make_part_of_value(generator *g, const value_type *type, uint32_t depth)
{
    return random_place(g, type, depth + 1);
}

static bool takes_pointer(const function_node *function)
{
    return function->parameters.count && function->parameters.items[0]->home == BEHIND_PARAMETER;
}

/* Gives the call a new function, whose first parameter may point at a variable of the caller. */
static void add_new_callee(generator *g, expression *call)
{
    variable_list parameters = {0};
    uint32_t local = random_below(g->dice, g->at.locals.count);

    if (local < g->at.locals.count && g->at.locals.items[local]->home == IN_FUNCTION &&
        g->at.locals.items[local]->is_writable) {
        const variable_node *argument = g->at.locals.items[local];
        SPVB_PUSH(test_arena(), &call->operands, place_of_variable(argument));
        SPVB_PUSH(test_arena(), &parameters, new_variable(g, argument->type, BEHIND_PARAMETER));
    }
    while (random_chance(g->dice, 50)) {
        const value_type *type = random_chance(g->dice, 50) ? call->type : random_type(g);
        SPVB_PUSH(test_arena(), &parameters, new_variable(g, type, IN_PARAMETER));
    }
    call->function = random_function(g, call->type, parameters);
}

static const expression *make_call(generator *g, const value_type *type, uint32_t depth)
{
    expression *made = new_expression(CALL, type, NULL, NULL);

    for (uint32_t i = 0; i < g->program->functions.count; i++) {
        const function_node *each = g->program->functions.items[i];
        if (each->result == type && !takes_pointer(each) && random_chance(g->dice, 50)) {
            made->function = each;
        }
    }
    if (!made->function && !g->functions_left) {
        return NULL;
    }
    if (!made->function) {
        g->functions_left--;
        add_new_callee(g, made);
    }
    for (uint32_t i = made->operands.count; i < made->function->parameters.count; i++) {
        add_operand(g, made, made->function->parameters.items[i]->type, depth / 2);
    }
    return made;
}

static const expression *random_leaf(generator *g, const value_type *type)
{
    if (random_chance(g->dice, 80)) {
        return random_place(g, type, 0);
    }
    bool is_specialized = type->form == SCALAR && random_chance(g->dice, 25);
    expression *made = new_expression(is_specialized ? SPEC_CONSTANT : CONSTANT, type, NULL, NULL);
    made->cells = random_cells(g, type);
    return made;
}

static const struct maker {
    const expression *(*make)(generator *g, const value_type *type, uint32_t depth);
    /* How likely it is to be tried, in percent. */
    uint32_t chance;
    uint32_t relaxed_chance;
} makers[] = {
    {make_arithmetic, 100, 100},  {make_comparison, 100, 80}, {make_conversion, 25, 35},
    {make_i1_conversion, 0, 20},  {make_bitcast, 10, 30},     {make_select, 10, 40},
    {make_freeze, 0, 20},         {make_reduction, 20, 80},   {make_short_circuit, 70, 10},
    {make_product, 15, 30},       {make_transpose, 15, 30},   {make_construction, 15, 15},
    {make_extraction, 80, 100},   {make_insertion, 10, 15},   {make_shuffle, 5, 20},
    {make_part_of_value, 10, 10}, {make_call, 15, 10},
};

const expression *random_expression(generator *g, const value_type *type, uint32_t depth)
{
    const expression *made = NULL;

    if (!depth || random_chance(g->dice, 20)) {
        return random_leaf(g, type);
    }
    while (!made) {
        const struct maker *maker = &makers[random_below(g->dice, SPVB_COUNT_OF(makers))];
        if (random_chance(g->dice,
                          g->profile->is_relaxed ? maker->relaxed_chance : maker->chance)) {
            made = maker->make(g, type, depth - 1);
        }
    }
    return made;
}
