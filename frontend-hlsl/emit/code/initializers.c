/* Which initializers of globals an entry point or an export must run: those that it can reach, and
 * those that may have effects. What a function or an initializer names is listed once, however many
 * entry points ask. */
#include "frontend-hlsl/emit/code/code.h"

#include <stdlib.h>

typedef struct user user;
typedef SPVB_ARRAY(user *) users;

/* A function, or a static whose value is computed. */
struct user {
    const hlsl_function *function;
    const hlsl_variable *variable;
    users needs;
    bool knows_needs;
    const user *needed_by; /* The last that listed it, which lists it only once. */
    uint32_t search;       /* The last that reached it. */
};

typedef struct hlsl_initializer_state {
    user **functions; /* By number. Both are NULL if no global is computed. */
    user **variables;
    users with_effects;
    uint32_t search;

    /* Room to work in. */
    hlsl_statement_list statements;
    hlsl_expression_list expressions;
    users reached;
    hlsl_const_variables due;
} hlsl_initializer_state;

static user *user_in(hlsl_unit *unit, user **slot, user fresh)
{
    if (!*slot) {
        *slot = spvb_arena_copy(&unit->arena, &fresh, 1, sizeof fresh);
    }
    return *slot;
}

static user *function_user(hlsl_unit *unit, hlsl_initializer_state *state,
                           const hlsl_function *function)
{
    return function
               ? user_in(unit, &state->functions[function->number], (user){.function = function})
               : NULL;
}

static user *variable_user(hlsl_unit *unit, hlsl_initializer_state *state,
                           const hlsl_variable *variable)
{
    return spvb_hlsl_is_computed(variable)
               ? user_in(unit, &state->variables[variable->number], (user){.variable = variable})
               : NULL;
}

/* NULL if it names neither. */
static user *named_by(hlsl_unit *unit, hlsl_initializer_state *state,
                      const hlsl_expression *expression)
{
    if (expression->kind == HLSL_VARIABLE) {
        return variable_user(unit, state, expression->variable);
    }
    return expression->kind == HLSL_CALL ? function_user(unit, state, expression->function) : NULL;
}

static void list_code(hlsl_unit *unit, hlsl_initializer_state *state, const user *owner)
{
    state->expressions.count = 0;
    state->statements.count = 0;
    if (owner->variable) {
        spvb_hlsl_list_expressions(unit, owner->variable->initializer, &state->expressions);
        return;
    }
    spvb_hlsl_list_statements(unit, owner->function->body, &state->statements);
    for (uint32_t i = 0; i < state->statements.count; i++) {
        spvb_hlsl_list_expressions_in(unit, state->statements.items[i], &state->expressions);
    }
}

static void find_needs(hlsl_unit *unit, hlsl_initializer_state *state, user *owner)
{
    list_code(unit, state, owner);
    for (uint32_t i = 0; i < state->expressions.count; i++) {
        user *needed = named_by(unit, state, state->expressions.items[i]);
        if (needed && needed->needed_by != owner) {
            needed->needed_by = owner;
            SPVB_PUSH(&unit->arena, &owner->needs, needed);
        }
    }
    owner->knows_needs = true;
}

static bool may_have_effects(hlsl_unit *unit, hlsl_initializer_state *state, const user *global)
{
    list_code(unit, state, global);
    for (uint32_t i = 0; i < state->expressions.count; i++) {
        hlsl_expression_kind kind = state->expressions.items[i]->kind;
        if (kind == HLSL_ASSIGN || kind == HLSL_UPDATE || kind == HLSL_OUTPUT ||
            kind == HLSL_CALL || kind == HLSL_METHOD || kind == HLSL_INSTRUCTION) {
            return true;
        }
    }
    return false;
}

static hlsl_initializer_state *survey_globals(hlsl_unit *unit, const hlsl_program *program)
{
    hlsl_initializer_state *state = HLSL_NEW(unit, hlsl_initializer_state);

    for (uint32_t i = 0; i < program->globals.count; i++) {
        const hlsl_variable *variable = program->globals.items[i];
        if (variable->function || !spvb_hlsl_is_computed(variable)) {
            continue;
        }
        if (!state->variables) {
            state->variables = SPVB_NEW(&unit->arena, user *, program->variable_count);
            state->functions = SPVB_NEW(&unit->arena, user *, program->function_count);
        }
        user *global = variable_user(unit, state, variable);
        if (may_have_effects(unit, state, global)) {
            SPVB_PUSH(&unit->arena, &state->with_effects, global);
        }
    }
    return state;
}

static void reach(hlsl_unit *unit, hlsl_initializer_state *state, user *found)
{
    if (found && found->search != state->search) {
        found->search = state->search;
        SPVB_PUSH(&unit->arena, &state->reached, found);
    }
}

static void reach_all(hlsl_unit *unit, hlsl_initializer_state *state, users found)
{
    for (uint32_t i = 0; i < found.count; i++) {
        reach(unit, state, found.items[i]);
    }
}

static void reach_attributes(hlsl_unit *unit, hlsl_initializer_state *state,
                             const hlsl_attribute *attribute)
{
    state->expressions.count = 0;
    for (; attribute; attribute = attribute->next) {
        for (uint32_t i = 0; i < attribute->count; i++) {
            spvb_hlsl_list_expressions(unit, attribute->arguments[i], &state->expressions);
        }
    }
    for (uint32_t i = 0; i < state->expressions.count; i++) {
        reach(unit, state, named_by(unit, state, state->expressions.items[i]));
    }
}

static void reach_the_rest(hlsl_unit *unit, hlsl_initializer_state *state)
{
    while (state->reached.count) {
        user *each = SPVB_POP(&state->reached);
        if (!each->knows_needs) {
            find_needs(unit, state, each);
        }
        if (each->variable && !each->variable->function) {
            SPVB_PUSH(&unit->arena, &state->due, each->variable);
        }
        reach_all(unit, state, each->needs);
    }
}

static int compare_turns(const void *left, const void *right)
{
    uint32_t first = (*(const hlsl_variable *const *)left)->turn;
    uint32_t second = (*(const hlsl_variable *const *)right)->turn;

    return (first > second) - (first < second);
}

hlsl_const_variables spvb_hlsl_due_globals(hlsl_emitter *emitter, const hlsl_function *function,
                                           const hlsl_function *patch_constants)
{
    hlsl_unit *unit = emitter->unit;

    if (!emitter->code->initializers) {
        emitter->code->initializers = survey_globals(unit, emitter->program);
    }
    hlsl_initializer_state *state = emitter->code->initializers;
    state->due.count = 0;
    if (state->variables) {
        state->search++;
        reach_all(unit, state, state->with_effects);
        reach(unit, state, function_user(unit, state, function));
        reach(unit, state, function_user(unit, state, patch_constants));
        reach_attributes(unit, state, function->attributes);
        reach_the_rest(unit, state);
    }
    if (state->due.count) {
        qsort((void *)state->due.items, state->due.count, sizeof(hlsl_variable *), compare_turns);
    }
    return state->due;
}
