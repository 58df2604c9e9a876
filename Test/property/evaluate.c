/* Runs a program by walking its tree. No function recurses, so each variable has one home. */
#include "property/arithmetic.h"

enum {
    MOST_STEPS = 2000
};

typedef struct evaluator {
    cell **variables;
    cell *returned;
    uint32_t steps;
    bool is_rejected;
} evaluator;

/* How a statement ends: by one of the three jumps, or else as GO_ON. */
typedef struct outcome {
    statement_kind jump;
    cell skipped;
} outcome;

#define GO_ON ((outcome){DECLARE, 0})

static cell *evaluate(evaluator *state, const expression *node);
static outcome run_block(evaluator *state, statement_list statements);

static bool is_jump(outcome end)
{
    return end.jump != GO_ON.jump;
}

static cell *new_value(const value_type *type)
{
    return SPVB_NEW(test_arena(), cell, type->cell_count + 1);
}

static cell **addresses_in(cell *value, const value_type *type)
{
    cell **addresses = SPVB_NEW(test_arena(), cell *, type->cell_count + 1);

    for (uint32_t i = 0; i < type->cell_count; i++) {
        addresses[i] = &value[i];
    }
    return addresses;
}

/* The address of each of a place's cells. */
static cell **locate(evaluator *state, const expression *node)
{
    if (node->operation == VARIABLE) {
        return addresses_in(state->variables[node->variable->number], node->type);
    }
    const expression *whole = node->operands.items[0];
    if (node->operation == TEMPORARY) {
        return addresses_in(evaluate(state, whole), node->type);
    }
    cell **addresses = locate(state, whole);
    if (node->operation == SWIZZLE) {
        cell **chosen = SPVB_NEW(test_arena(), cell *, node->lanes.count);
        for (uint32_t i = 0; i < node->lanes.count; i++) {
            chosen[i] = addresses[node->lanes.items[i]];
        }
        return chosen;
    }
    cell index = node->operation == FIELD ? node->index : *evaluate(state, node->operands.items[1]);
    state->is_rejected |= index < 0 || index >= whole->type->count;
    return addresses + (state->is_rejected ? 0 : first_cell_of_part(whole->type, (uint32_t)index));
}

static cell *call(evaluator *state, const expression *node)
{
    variable_list parameters = node->function->parameters;
    cell **arguments = SPVB_NEW(test_arena(), cell *, parameters.count + 1);

    for (uint32_t i = 0; i < parameters.count; i++) {
        const expression *argument = node->operands.items[i];
        arguments[i] = parameters.items[i]->home == BEHIND_PARAMETER
                           ? state->variables[argument->variable->number]
                           : evaluate(state, argument);
    }
    for (uint32_t i = 0; i < parameters.count; i++) {
        state->variables[parameters.items[i]->number] = arguments[i];
    }
    run_block(state, node->function->body);
    return state->is_rejected ? new_value(node->type) : state->returned;
}

static cell *evaluate(evaluator *state, const expression *node)
{
    cell *result = new_value(node->type);

    if (node->operation <= LAST_PLACE) {
        cell **addresses = locate(state, node);
        for (uint32_t i = 0; i < node->type->cell_count && !state->is_rejected; i++) {
            result[i] = *addresses[i];
        }
        return result;
    }
    if (node->operation == CALL) {
        return call(state, node);
    }
    if (node->operation == AND_THEN || node->operation == OR_ELSE) {
        cell *left = evaluate(state, node->operands.items[0]);
        return *left == (node->operation == OR_ELSE) ? left
                                                     : evaluate(state, node->operands.items[1]);
    }
    cell **operands = SPVB_NEW(test_arena(), cell *, node->operands.count + 1);
    for (uint32_t i = 0; i < node->operands.count; i++) {
        operands[i] = evaluate(state, node->operands.items[i]);
    }
    state->is_rejected = state->is_rejected || !compute(node, operands, result);
    return result;
}

static void assign(evaluator *state, const statement *node)
{
    cell **addresses = locate(state, node->place);
    const cell *value = evaluate(state, node->value);

    for (uint32_t i = 0; i < node->place->type->cell_count && !state->is_rejected; i++) {
        *addresses[i] = value[i];
    }
}

/* What is left of a jump once it has left a construct that it counts. */
static outcome passed(outcome jump)
{
    if (jump.jump == RETURN) {
        return jump;
    }
    return jump.skipped ? (outcome){jump.jump, jump.skipped - 1} : GO_ON;
}

static outcome run_loop(evaluator *state, const statement *node)
{
    do {
        outcome end = run_block(state, node->body);
        if (is_jump(end) && (end.jump != CONTINUE || end.skipped)) {
            return passed(end);
        }
        run_block(state, node->other);
    } while (!node->value || *evaluate(state, node->value));
    return GO_ON;
}

static outcome run_switch(evaluator *state, const statement *node)
{
    cell selector = *evaluate(state, node->value);
    uint32_t first = node->body.count;

    for (uint32_t i = 0; i < node->body.count; i++) {
        const statement *label = node->body.items[i];
        if (label->kind == CASE ? label->number == selector : first == node->body.count) {
            first = i;
        }
    }
    for (uint32_t i = first; i < node->body.count; i++) {
        outcome end = run_block(state, node->body.items[i]->body);
        if (is_jump(end)) {
            return end.jump == BREAK ? passed(end) : end;
        }
    }
    return GO_ON;
}

static outcome run(evaluator *state, const statement *node)
{
    switch (node->kind) {
    case DECLARE:
    case ASSIGN:
        assign(state, node);
        return GO_ON;
    case IF:
        return run_block(state, *evaluate(state, node->value) ? node->body : node->other);
    case LOOP:
        return run_loop(state, node);
    case WHILE:
        return *evaluate(state, node->value) ? GO_ON : (outcome){BREAK, 0};
    case SWITCH:
        return run_switch(state, node);
    case RETURN:
        state->returned = node->value ? evaluate(state, node->value) : NULL;
        return (outcome){RETURN, 0};
    default:
        return (outcome){node->kind, node->number};
    }
}

static outcome run_block(evaluator *state, statement_list statements)
{
    outcome end = GO_ON;

    for (uint32_t i = 0; i < statements.count && !is_jump(end); i++) {
        state->is_rejected |= ++state->steps > MOST_STEPS;
        end = state->is_rejected ? (outcome){RETURN, 0} : run(state, statements.items[i]);
    }
    return end;
}

cell **evaluate_program(const program_node *program)
{
    evaluator state = {.variables = SPVB_NEW(test_arena(), cell *, program->variables.count)};

    for (uint32_t i = 0; i < program->variables.count; i++) {
        const variable_node *each = program->variables.items[i];
        state.variables[i] = new_value(each->type);
        for (uint32_t j = 0; each->initial && j < each->type->cell_count; j++) {
            state.variables[i][j] = each->initial[j];
        }
    }
    run_block(&state, program->main);
    return state.is_rejected ? NULL : state.variables;
}
