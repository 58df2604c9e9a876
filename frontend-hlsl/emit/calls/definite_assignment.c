/* Definite assignment analysis of an `out` parameter, lane by lane. It tells whether the function
 * can observe the argument's old value, by reading a lane before assigning it or by returning with
 * one unassigned. If not, the caller need not load the argument. In doubt, and for any type but a
 * scalar or a vector, the answer is yes.
 *
 * A walk over the body carries the set of lanes that may still be unassigned. Where control flow
 * joins, the sets are united, and unreachable code has the empty set. A loop's body can only shrink
 * the set, so one pass through it is enough. */
#include "frontend-hlsl/emit/bodies/bodies.h"

enum {
    /* Bounds the recursion, through nested statements and calls together. */
    DEEPEST = 64,
};

/* The lanes that are unassigned at the jumps of a loop or a switch. */
typedef struct jumps {
    uint32_t at_break;
    uint32_t at_continue;
    uint32_t at_case; /* From the head of the switch. */
    bool has_default;
} jumps;

typedef struct walk {
    hlsl_emitter *emitter;
    const hlsl_variable *parameter;
    uint32_t depth;
    uint32_t seen; /* The lanes that were read, or passed back, while unassigned. */
} walk;

static bool sees_old_value(hlsl_emitter *emitter, const hlsl_variable *parameter, uint32_t depth);

static uint32_t all_lanes(const hlsl_variable *parameter)
{
    return (1U << parameter->type->leaf_count) - 1;
}

static bool is_parameter(const walk *state, const hlsl_expression *expression)
{
    return expression->kind == HLSL_VARIABLE && expression->variable == state->parameter;
}

/* The lanes that an expression names, if it is the parameter or a constant part of it. Otherwise
 * 0. */
static uint32_t lanes_of(const walk *state, const hlsl_expression *expression)
{
    uint32_t lanes = 0;

    if (is_parameter(state, expression)) {
        return all_lanes(state->parameter);
    }
    if (expression->kind == HLSL_SWIZZLE && is_parameter(state, expression->operands[0])) {
        for (uint32_t i = 0; i < expression->type->columns; i++) {
            lanes |= 1U << expression->lanes[i];
        }
    } else if (expression->kind == HLSL_INDEX && is_parameter(state, expression->operands[0])) {
        const hlsl_number *index = spvb_hlsl_known_value(expression->operands[1]);
        lanes = index && index->bits < HLSL_MAX_LANES ? 1U << index->bits : 0;
    }
    return lanes;
}

/* The lanes that an operand names, if its user only stores to them. Otherwise 0. */
static uint32_t stored_lanes(const walk *state, const hlsl_expression *user, uint32_t index)
{
    const hlsl_expression *operand = user->operands[index];

    if (user->kind == HLSL_ASSIGN) {
        return index == 0 ? lanes_of(state, operand) : 0;
    }
    if (operand->kind != HLSL_OUTPUT) {
        return 0;
    }
    uint32_t lanes = lanes_of(state, operand->operands[0]);
    bool is_read =
        user->kind == HLSL_CALL
            ? lanes && sees_old_value(state->emitter, user->function->parameters.items[index],
                                      state->depth)
            : operand->operands[1] != NULL;
    return is_read ? 0 : lanes;
}

static bool may_skip(const hlsl_expression *user, uint32_t index)
{
    return index && (user->kind == HLSL_AND_THEN || user->kind == HLSL_OR_ELSE ||
                     user->kind == HLSL_CONDITIONAL);
}

/* Returns the lanes that are unassigned after an expression. To be safe, all its reads are taken to
 * come before its stores, and a store that may be skipped does not count. */
static uint32_t after_expression(walk *state, const hlsl_expression *root, uint32_t unassigned)
{
    spvb_arena *arena = &state->emitter->unit->arena;
    hlsl_expression_list certain = {0};
    hlsl_expression_list possible = {0};
    uint32_t stored = 0;

    if (root && unassigned) {
        SPVB_PUSH(arena, &certain, root);
    }
    while (certain.count || possible.count) {
        bool is_certain = certain.count;
        const hlsl_expression *each = is_certain ? SPVB_POP(&certain) : SPVB_POP(&possible);
        uint32_t read = lanes_of(state, each);
        state->seen |= read & unassigned;
        for (uint32_t i = 0; !read && i < each->operand_count; i++) {
            uint32_t lanes = each->operands[i] ? stored_lanes(state, each, i) : 0;
            stored |= is_certain ? lanes : 0;
            if (each->operands[i] && !lanes) {
                hlsl_expression_list *list =
                    is_certain && !may_skip(each, i) ? &certain : &possible;
                SPVB_PUSH(arena, list, each->operands[i]);
            }
        }
    }
    return unassigned & ~stored;
}

static uint32_t after_statements(walk *state, const hlsl_statement *first, jumps *around,
                                 uint32_t unassigned);

/* A chain of `else if` does not count as nesting, so it is walked in a loop. */
static uint32_t after_if(walk *state, const hlsl_statement *link, jumps *around,
                         uint32_t unassigned)
{
    uint32_t after_arms = 0;

    do {
        unassigned = after_expression(state, link->value, unassigned);
        after_arms |= after_statements(state, link->body, around, unassigned);
        link = link->otherwise;
    } while (link && link->kind == HLSL_IF && !link->next);
    return after_arms | after_statements(state, link, around, unassigned);
}

static uint32_t after_loop(walk *state, const hlsl_statement *loop, uint32_t unassigned)
{
    bool is_do = loop->kind == HLSL_DO;
    jumps own = {0};

    uint32_t at_start = after_expression(state, is_do ? NULL : loop->value, unassigned);
    uint32_t at_end = after_statements(state, loop->body, &own, at_start);
    at_end = after_expression(state, is_do ? loop->value : loop->step, at_end | own.at_continue);
    return own.at_break | (is_do ? at_end : loop->value ? at_start : 0);
}

static uint32_t after_switch(walk *state, const hlsl_statement *statement, jumps *around,
                             uint32_t unassigned)
{
    jumps own = {.at_case = after_expression(state, statement->value, unassigned)};
    uint32_t at_end = after_statements(state, statement->body, &own, 0);

    around->at_continue |= own.at_continue;
    return at_end | own.at_break | (own.has_default ? 0 : own.at_case);
}

static uint32_t after_statement(walk *state, const hlsl_statement *statement, jumps *around,
                                uint32_t unassigned)
{
    switch (statement->kind) {
    case HLSL_BLOCK:
        return after_statements(state, statement->body, around, unassigned);
    case HLSL_EVALUATE:
        return after_expression(state, statement->value, unassigned);
    case HLSL_DECLARE:
        return after_expression(state, statement->variable->initializer, unassigned);
    case HLSL_IF:
        return after_if(state, statement, around, unassigned);
    case HLSL_LOOP:
    case HLSL_DO:
        return after_loop(state, statement, unassigned);
    case HLSL_SWITCH:
        return after_switch(state, statement, around, unassigned);
    case HLSL_CASE:
        around->has_default |= !statement->value;
        return unassigned | around->at_case;
    case HLSL_BREAK:
        around->at_break |= unassigned;
        return 0;
    case HLSL_CONTINUE:
        around->at_continue |= unassigned;
        return 0;
    case HLSL_RETURN:
        unassigned = after_expression(state, statement->value, unassigned);
        state->seen |= unassigned;
        return 0;
    default: /* After `discard`, no store has an effect. */
        return 0;
    }
}

static uint32_t after_statements(walk *state, const hlsl_statement *first, jumps *around,
                                 uint32_t unassigned)
{
    if (state->depth == DEEPEST) {
        state->seen = all_lanes(state->parameter);
    }
    state->depth++;
    for (; first && !state->seen; first = first->next) {
        unassigned = after_statement(state, first, around, unassigned);
    }
    state->depth--;
    return unassigned;
}

static bool sees_old_value(hlsl_emitter *emitter, const hlsl_variable *parameter, uint32_t depth)
{
    hlsl_type_kind kind = parameter->type->kind;
    spvb_map *known = &emitter->bodies->old_value_answers;
    uint32_t answer = spvb_map_get(known, parameter->number);

    if (kind != HLSL_TYPE_SCALAR && kind != HLSL_TYPE_VECTOR) {
        return true;
    }
    if (!answer) {
        walk state = {emitter, parameter, depth, 0};
        uint32_t at_end =
            after_statements(&state, parameter->function->body, &(jumps){0}, all_lanes(parameter));
        answer = 1 + (at_end || state.seen);
        spvb_map_set(&emitter->unit->arena, known, parameter->number, answer);
    }
    return answer > 1;
}

bool spvb_hlsl_sees_old_value(hlsl_emitter *emitter, const hlsl_variable *parameter)
{
    return sees_old_value(emitter, parameter, 0);
}
