/* Random statements, functions and programs. Every loop counts, so every program ends. */
#include "property/generate.h"

enum {
    MOST_NESTING = 5
};

static void fill_block(generator *g, statement_list *into, uint32_t count);

static statement *add_statement(statement_list *into, statement_kind kind, const expression *place,
                                const expression *value)
{
    statement *made = SPVB_NEW(test_arena(), statement, 1);

    *made = (statement){.kind = kind, .place = place, .value = value};
    SPVB_PUSH(test_arena(), into, made);
    return made;
}

static const expression *random_value(generator *g, const value_type *type)
{
    return random_expression(g, type, random_between(g->dice, g->profile->is_relaxed, 2));
}

static const expression *random_condition(generator *g)
{
    return random_expression(g, scalar_type(g->types, BOOLEAN, 0), random_between(g->dice, 0, 2));
}

/* Copies a variable to a buffer, where it is compared. */
static void observe(generator *g, statement_list *into, const variable_node *observed)
{
    add_statement(into, ASSIGN, place_of_variable(new_buffer_member(g, observed->type, true)),
                  place_of_variable(observed));
}

static void add_trace(generator *g, statement_list *into)
{
    const expression *trace = place_of_variable(g->trace);
    const value_type *type = trace->type;
    const expression *moved = new_expression(MULTIPLY, type, trace, new_constant(type, 31));

    add_statement(
        into, ASSIGN, trace,
        new_expression(ADD, type, moved, new_constant(type, random_below(g->dice, 1000))));
}

static variable_node *declare(generator *g, statement_list *into, const expression *value)
{
    variable_node *made =
        new_variable(g, value->type, random_chance(g->dice, 65) ? IN_LOCAL : IN_FUNCTION);

    add_statement(into, DECLARE, place_of_variable(made), value);
    SPVB_PUSH(test_arena(), &g->at.locals, made);
    return made;
}

static void add_assignment(generator *g, statement_list *into)
{
    const expression *place = random_writable_place(g);

    add_statement(into, ASSIGN, place, random_value(g, place->type));
}

static void add_jump(generator *g, statement_list *into)
{
    uint32_t choice = random_below(g->dice, 10);

    if (choice < 4 && g->at.breakables) {
        add_statement(into, BREAK, NULL, NULL)->number = random_below(g->dice, g->at.breakables);
    } else if (choice < 8 && g->at.loops) {
        add_statement(into, CONTINUE, NULL, NULL)->number = random_below(g->dice, g->at.loops);
    } else if (g->at.may_return && (g->at.result || random_chance(g->dice, 20))) {
        add_statement(into, RETURN, NULL, g->at.result ? random_value(g, g->at.result) : NULL);
    }
}

/* Ends the scope of the variables that were declared since there were `outer_count`. */
static void end_scope(generator *g, statement_list *into, uint32_t outer_count)
{
    while (g->at.locals.count > outer_count) {
        observe(g, into, SPVB_POP(&g->at.locals));
    }
}

/* An arm, a case or the rest of a loop's body. It may end in a jump, with dead code behind. */
static void add_nested(generator *g, statement_list *into, uint32_t jump_chance)
{
    uint32_t outer_count = g->at.locals.count;

    g->at.nesting++;
    if (random_chance(g->dice, 60)) {
        add_trace(g, into);
    }
    fill_block(g, into, random_between(g->dice, 0, 3));
    end_scope(g, into, outer_count);
    if (random_chance(g->dice, jump_chance)) {
        add_jump(g, into);
        fill_block(g, into, random_chance(g->dice, 10));
        end_scope(g, into, outer_count);
    }
    g->at.nesting--;
}

static void add_if(generator *g, statement_list *into)
{
    statement *made = add_statement(into, IF, NULL, random_condition(g));

    add_nested(g, &made->body, 45);
    if (random_chance(g->dice, 50)) {
        add_nested(g, &made->other, 25);
    }
}

static void add_continuing(generator *g, statement_list *into)
{
    position outer = g->at;

    g->at.breakables = 0;
    g->at.loops = 0;
    g->at.may_return = false;
    add_nested(g, into, 0);
    outer.locals = g->at.locals;
    g->at = outer;
}

static void add_loop(generator *g, statement_list *into)
{
    const value_type *integer = random_scalar_type(g, INTEGER);
    variable_node *counter = declare(g, into, new_constant(integer, 0));
    const expression *count = place_of_variable(counter);
    const expression *next = new_expression(ADD, integer, count, new_constant(integer, 1));
    const expression *goes_on =
        new_expression(LESS, scalar_type(g->types, BOOLEAN, 0), count,
                       new_constant(integer, random_between(g->dice, 1, 4)));
    bool tests_last = random_chance(g->dice, 30);
    bool steps_last = random_chance(g->dice, 60);
    statement *made = add_statement(into, LOOP, NULL, tests_last ? goes_on : NULL);

    counter->is_writable = false;
    if (!tests_last) {
        add_statement(&made->body, WHILE, NULL, goes_on);
    }
    add_statement(steps_last ? &made->other : &made->body, ASSIGN, count, next);
    g->at.breakables++;
    g->at.loops++;
    add_nested(g, &made->body, 10);
    if (random_chance(g->dice, 20)) {
        add_statement(&made->body, WHILE, NULL, random_condition(g));
        add_nested(g, &made->body, 10);
    }
    g->at.breakables--;
    g->at.loops--;
    if (random_chance(g->dice, 25)) {
        add_continuing(g, &made->other);
    }
}

static void add_switch(generator *g, statement_list *into)
{
    enum {
        VALUES = 5
    };
    const value_type *integer = random_scalar_type(g, INTEGER);
    const expression *selector = new_expression(REMAINDER, integer, random_value(g, integer),
                                                new_constant(integer, VALUES - 1));
    statement *made = add_statement(into, SWITCH, NULL, selector);
    uint32_t first = random_below(g->dice, VALUES);
    uint32_t count = random_below(g->dice, VALUES + 1);
    uint32_t default_index = random_below(g->dice, VALUES);

    g->at.breakables++;
    for (uint32_t i = 0; i < count; i++) {
        statement *label =
            add_statement(&made->body, i == default_index ? DEFAULT : CASE, NULL, NULL);
        label->number = wrapped(integer, (uint64_t)((first + 2 * i) % VALUES) - 1);
        if (random_chance(g->dice, 80)) {
            add_nested(g, &label->body, 25);
        }
        if (random_chance(g->dice, 40)) {
            add_statement(&label->body, BREAK, NULL, NULL);
        }
    }
    g->at.breakables--;
}

static void fill_block(generator *g, statement_list *into, uint32_t count)
{
    static void (*const constructs[])(generator *, statement_list *) = {add_if, add_if, add_loop,
                                                                        add_loop, add_switch};

    for (uint32_t i = 0; i < count && g->statements_left > 0; i++) {
        g->statements_left--;
        if (g->at.nesting < MOST_NESTING && random_chance(g->dice, g->profile->control_chance)) {
            constructs[random_below(g->dice, SPVB_COUNT_OF(constructs))](g, into);
        } else if (random_chance(g->dice, g->at.nesting ? 15 : 35)) {
            declare(g, into, random_value(g, random_type(g)));
        } else {
            add_assignment(g, into);
        }
    }
}

const function_node *random_function(generator *g, const value_type *result,
                                     variable_list parameters)
{
    function_node *made = SPVB_NEW(test_arena(), function_node, 1);
    position caller = g->at;

    g->at = (position){.result = result, .may_return = true};
    for (uint32_t i = 0; i < parameters.count; i++) {
        SPVB_PUSH(test_arena(), &g->at.locals, parameters.items[i]);
    }
    fill_block(g, &made->body, random_between(g->dice, 0, 3));
    add_statement(&made->body, RETURN, NULL, random_value(g, result));
    g->at = caller;

    made->result = result;
    made->parameters = parameters;
    made->is_built_inside_caller = random_chance(g->dice, 50);
    made->number = g->program->functions.count;
    SPVB_PUSH(test_arena(), &g->program->functions, made);
    return made;
}

/* A variable in Private or Workgroup, with its first value. */
static const variable_node *add_global(generator *g, statement_list *into)
{
    variable_home home = random_chance(g->dice, 50) ? IN_PRIVATE : IN_WORKGROUP;
    variable_node *made = new_variable(g, random_type(g), home);

    if (home == IN_PRIVATE) {
        made->initial = random_cells(g, made->type);
    } else {
        add_statement(into, ASSIGN, place_of_variable(made), random_expression(g, made->type, 0));
    }
    SPVB_PUSH(test_arena(), &g->globals, made);
    return made;
}

const program_node *random_program(dice_state *dice, const test_profile *profile)
{
    static const SpvStorageClass storages[BUFFER_COUNT] = {
        SpvStorageClassStorageBuffer, SpvStorageClassStorageBuffer, SpvStorageClassUniform,
        SpvStorageClassPushConstant};
    program_node *made = SPVB_NEW(test_arena(), program_node, 1);
    generator g = {.dice = dice,
                   .profile = profile,
                   .program = made,
                   .types = &made->types,
                   .at = {.may_return = true},
                   .statements_left = (int)profile->statements,
                   .functions_left = 1 + profile->statements / 8};

    made->debug_level = random_between(dice, SPVB_DEBUG_NAMES, SPVB_DEBUG_FULL);
    for (uint32_t i = 0; i < BUFFER_COUNT; i++) {
        made->buffers[i].storage = storages[i];
        made->buffers[i].layout = random_below(dice, SPVB_LAYOUT_DIRECTX_STRUCTURED + 1);
    }
    g.trace = new_buffer_member(&g, scalar_type(g.types, UNSIGNED, 32), true);
    const variable_node *global = random_chance(dice, 40) ? add_global(&g, &made->main) : NULL;
    fill_block(&g, &made->main, profile->statements);
    end_scope(&g, &made->main, 0);
    if (global) {
        observe(&g, &made->main, global);
    }
    return made;
}
