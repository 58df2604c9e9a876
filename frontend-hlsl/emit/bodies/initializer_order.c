/* Decides which initializers of static globals an entry point or an export runs, and in which
 * order.
 *
 * It is reachability in a dependency graph. The nodes are the functions and the statics whose
 * initializer needs code, and an edge goes to each node that the code names. An initializer runs if
 * the entry point reaches it or if it may have side effects. Edges are found once, on demand, and
 * shared by all entry points. */
#include "frontend-hlsl/emit/bodies/bodies.h"

#include <stdlib.h>

typedef struct node node;
typedef SPVB_ARRAY(node *) nodes;

/* A function, or a static whose value is computed. */
struct node {
    const hlsl_function *function;
    const hlsl_variable *variable;
    nodes needs;
    bool knows_needs;
    const node *needed_by;   /* The last node to list it, so as to list it only once. */
    uint32_t search;         /* The number of the last search to reach it. */
    uint32_t needs_followed; /* In that search. */
};

typedef struct hlsl_initializer_state {
    node **functions; /* By number. Both are NULL if no global is computed. */
    node **variables;
    nodes with_effects;
    uint32_t search;

    /* Scratch space. */
    hlsl_statement_list statements;
    hlsl_expression_list expressions;
    nodes stack;
    nodes globals; /* Those that the searches have finished, in postorder. */
    hlsl_const_variables due;
} hlsl_initializer_state;

static node *node_in(hlsl_unit *unit, node **entry, node fresh)
{
    if (!*entry) {
        *entry = spvb_arena_copy(&unit->arena, &fresh, 1, sizeof fresh);
    }
    return *entry;
}

static node *function_node(hlsl_unit *unit, hlsl_initializer_state *state,
                           const hlsl_function *function)
{
    return function
               ? node_in(unit, &state->functions[function->number], (node){.function = function})
               : NULL;
}

static node *variable_node(hlsl_unit *unit, hlsl_initializer_state *state,
                           const hlsl_variable *variable)
{
    return spvb_hlsl_is_computed(variable)
               ? node_in(unit, &state->variables[variable->number], (node){.variable = variable})
               : NULL;
}

/* The node that a call or a variable names, or NULL. */
static node *named_by(hlsl_unit *unit, hlsl_initializer_state *state,
                      const hlsl_expression *expression)
{
    if (expression->kind == HLSL_VARIABLE) {
        return variable_node(unit, state, expression->variable);
    }
    return expression->kind == HLSL_CALL ? function_node(unit, state, expression->function) : NULL;
}

static void list_code(hlsl_unit *unit, hlsl_initializer_state *state, const node *owner)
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

static void find_needs(hlsl_unit *unit, hlsl_initializer_state *state, node *owner)
{
    list_code(unit, state, owner);
    for (uint32_t i = 0; i < state->expressions.count; i++) {
        node *needed = named_by(unit, state, state->expressions.items[i]);
        if (needed && needed->needed_by != owner) {
            needed->needed_by = owner;
            SPVB_PUSH(&unit->arena, &owner->needs, needed);
        }
    }
    owner->knows_needs = true;
}

static hlsl_initializer_state *find_computed_globals(hlsl_unit *unit, const hlsl_program *program)
{
    hlsl_initializer_state *state = HLSL_NEW(unit, hlsl_initializer_state);

    for (uint32_t i = 0; i < program->globals.count; i++) {
        const hlsl_variable *variable = program->globals.items[i];
        if (variable->function || !spvb_hlsl_is_computed(variable)) {
            continue;
        }
        if (!state->variables) {
            state->variables = SPVB_NEW(&unit->arena, node *, program->variable_count);
            state->functions = SPVB_NEW(&unit->arena, node *, program->function_count);
        }
        node *global = variable_node(unit, state, variable);
        if (spvb_hlsl_may_have_effects(unit, variable->initializer)) {
            SPVB_PUSH(&unit->arena, &state->with_effects, global);
        }
    }
    return state;
}

static void reach(hlsl_unit *unit, hlsl_initializer_state *state, node *found)
{
    if (found && found->search != state->search) {
        found->search = state->search;
        found->needs_followed = 0;
        SPVB_PUSH(&unit->arena, &state->stack, found);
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

static bool is_global(const node *each)
{
    return each->variable && !each->variable->function;
}

static bool has_fixed_order(const node *each)
{
    return is_global(each) && !each->variable->is_instantiated;
}

/* A depth-first search, which lists a global after those that it needs. With `skips_fixed` it does
 * not enter the globals whose position the source's order fixes. */
static void follow_needs(hlsl_unit *unit, hlsl_initializer_state *state, bool skips_fixed)
{
    while (state->stack.count) {
        node *last = SPVB_LAST(&state->stack);
        if (!last->knows_needs) {
            find_needs(unit, state, last);
        }
        if (last->needs_followed < last->needs.count) {
            node *needed = last->needs.items[last->needs_followed++];
            reach(unit, state, skips_fixed && has_fixed_order(needed) ? NULL : needed);
            continue;
        }
        state->stack.count--;
        if (is_global(last)) {
            SPVB_PUSH(&unit->arena, &state->globals, last);
        }
    }
}

static int compare_definitions(const void *left, const void *right)
{
    uint32_t first = (*(const node *const *)left)->variable->definition_order;
    uint32_t second = (*(const node *const *)right)->variable->definition_order;

    return (first > second) - (first < second);
}

/* Globals run in the order of their definitions. But a function template is instantiated late, so a
 * static within it may be defined after a global that needs it. A second search moves such a static
 * ahead. */
static void put_in_order(hlsl_unit *unit, hlsl_initializer_state *state)
{
    uint32_t count = state->globals.count;

    if (count) {
        qsort((void *)state->globals.items, count, sizeof(node *), compare_definitions);
    }
    state->search++;
    for (uint32_t i = 0; i < count; i++) {
        reach(unit, state, state->globals.items[i]);
        follow_needs(unit, state, true);
    }
    for (uint32_t i = count; i < state->globals.count; i++) {
        SPVB_PUSH(&unit->arena, &state->due, state->globals.items[i]->variable);
    }
}

hlsl_const_variables spvb_hlsl_globals_to_initialize(hlsl_emitter *emitter,
                                                     const hlsl_function *function,
                                                     const hlsl_function *patch_constants)
{
    hlsl_unit *unit = emitter->unit;

    if (!emitter->bodies->initializers) {
        emitter->bodies->initializers = find_computed_globals(unit, emitter->program);
    }
    hlsl_initializer_state *state = emitter->bodies->initializers;
    state->due.count = 0;
    if (!state->variables) {
        return state->due;
    }
    state->globals.count = 0;
    state->search++;
    for (uint32_t i = 0; i < state->with_effects.count; i++) {
        reach(unit, state, state->with_effects.items[i]);
    }
    reach(unit, state, function_node(unit, state, function));
    reach(unit, state, function_node(unit, state, patch_constants));
    reach_attributes(unit, state, function->attributes);
    follow_needs(unit, state, false);
    put_in_order(unit, state);
    return state->due;
}
