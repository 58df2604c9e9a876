/* Works out which descriptors each value may hold. A variable may hold whatever is assigned to it
 * anywhere in one variant of its function. Nothing is analysed until a use of a resource asks. */
#include "frontend-hlsl/emit/code/origins.h"

/* Resources go from `value` to a variable, from its slot `first` on. Without a variable, `value` is
 * a call, which may pass some back. */
typedef struct flow {
    const hlsl_variable *variable;
    uint32_t first;
    const hlsl_expression *value;
} flow;

typedef SPVB_ARRAY(flow) flows;

static void solve(hlsl_emitter *emitter, hlsl_variant *variant);

static bool holds_resources(hlsl_emitter *emitter, const hlsl_type *type)
{
    return spvb_hlsl_slot_count(emitter, type) != 0;
}

static hlsl_origins *held_by(hlsl_emitter *emitter, const hlsl_variant *variant,
                             const hlsl_variable *variable)
{
    bool is_static = variable->storage == HLSL_STORAGE_STATIC;
    uint64_t key = spvb_key_pair(is_static ? 0 : variant->number, variable->number);
    hlsl_origins *held = spvb_map_get_pointer(&emitter->origins->variables, key);

    if (!held) {
        held = HLSL_NEW(emitter->unit, hlsl_origins);
        spvb_map_set_pointer(&emitter->unit->arena, &emitter->origins->variables, key, held);
    }
    return held;
}

/* A copy, since what a variable holds may grow. */
static hlsl_origins read_variable(hlsl_emitter *emitter, hlsl_variant *variant,
                                  const hlsl_variable *variable)
{
    solve(emitter, variant);
    return spvb_hlsl_slice_origins(emitter, *held_by(emitter, variant, variable), 0, UINT32_MAX);
}

/* What is left of an expression without its fields and indices. They add to `first`. */
static const hlsl_expression *root_of(hlsl_emitter *emitter, const hlsl_expression *expression,
                                      uint32_t *first)
{
    while (expression->kind == HLSL_FIELD || expression->kind == HLSL_INDEX ||
           expression->kind == HLSL_OUTPUT || expression->kind == HLSL_SEQUENCE) {
        if (expression->kind == HLSL_FIELD) {
            *first +=
                spvb_hlsl_first_slot(emitter, expression->operands[0]->type, expression->field);
        }
        expression = expression->operands[expression->kind == HLSL_SEQUENCE ? 1 : 0];
    }
    return expression;
}

static flow flow_into(hlsl_emitter *emitter, const hlsl_expression *target,
                      const hlsl_expression *value)
{
    flow into = {.value = value};
    const hlsl_expression *root = root_of(emitter, target, &into.first);

    into.variable = root->kind == HLSL_VARIABLE ? root->variable : NULL;
    return into;
}

/* A static is passed by reference, so even an `out` parameter holds all that it does. */
static bool may_be_static(const hlsl_expression *target)
{
    const hlsl_expression *root = spvb_hlsl_root(target);

    return root->kind == HLSL_VARIABLE && root->variable->storage != HLSL_STORAGE_LOCAL;
}

static hlsl_variant *solve_callee(hlsl_emitter *emitter, hlsl_variant *caller,
                                  const hlsl_expression *call)
{
    hlsl_origins *arguments =
        SPVB_NEW(&emitter->unit->arena, hlsl_origins, call->operand_count + 1);

    for (uint32_t i = 0; i < call->operand_count; i++) {
        const hlsl_expression *argument = call->operands[i];
        if (argument->kind != HLSL_OUTPUT || argument->operands[1] ||
            may_be_static(argument->operands[0])) {
            arguments[i] = spvb_hlsl_origins_of(emitter, caller, argument);
        }
    }
    hlsl_variant *callee = spvb_hlsl_variant(emitter, call->function, arguments);
    solve(emitter, callee);
    return callee;
}

/* Resources convert to nothing else, so the nth that goes in is the nth that comes out. */
static hlsl_origins origins_of_flatten(hlsl_emitter *emitter, hlsl_variant *variant,
                                       const hlsl_expression *flatten)
{
    hlsl_origins whole = {0};
    spvb_word_array targets = {0};
    spvb_word_array sources = {0};
    uint32_t next = 0;

    spvb_hlsl_list_slots(emitter, flatten->type, 0, &targets);
    for (uint32_t i = 0; i < flatten->operand_count; i++) {
        hlsl_origins operand = spvb_hlsl_origins_of(emitter, variant, flatten->operands[i]);
        sources.count = 0;
        spvb_hlsl_list_slots(emitter, flatten->operands[i]->type, 0, &sources);
        for (uint32_t j = 0; j < sources.count && next < targets.count; j++) {
            spvb_hlsl_add_origins(emitter, &whole,
                                  spvb_hlsl_slice_origins(emitter, operand, sources.items[j], 1),
                                  targets.items[next++]);
        }
    }
    return whole;
}

static hlsl_origins origins_of_root(hlsl_emitter *emitter, hlsl_variant *variant,
                                    const hlsl_expression *root)
{
    hlsl_origins origins = {0};

    switch (root->kind) {
    case HLSL_VARIABLE:
        return root->variable->storage == HLSL_STORAGE_UNIFORM
                   ? spvb_hlsl_declared_origins(emitter, root)
                   : read_variable(emitter, variant, root->variable);
    case HLSL_ELEMENT:
    case HLSL_CONTENTS:
        return spvb_hlsl_declared_origins(emitter, root);
    case HLSL_INSTRUCTION:
        SPVB_PUSH(&emitter->unit->arena, &origins,
                  (hlsl_origin){0, spvb_hlsl_address_descriptor(emitter, root->type)});
        return origins;
    case HLSL_CONDITIONAL:
    case HLSL_SELECT:
        origins = spvb_hlsl_origins_of(emitter, variant, root->operands[1]);
        spvb_hlsl_add_origins(emitter, &origins,
                              spvb_hlsl_origins_of(emitter, variant, root->operands[2]), 0);
        return origins;
    case HLSL_ASSIGN:
        return spvb_hlsl_origins_of(emitter, variant, root->operands[1]);
    case HLSL_CONVERT:
        return spvb_hlsl_origins_of(emitter, variant, root->operands[0]);
    case HLSL_FLATTEN:
        return origins_of_flatten(emitter, variant, root);
    case HLSL_CALL:
        return read_variable(emitter, solve_callee(emitter, variant, root), root->function->result);
    default:
        return origins;
    }
}

hlsl_origins spvb_hlsl_origins_of(hlsl_emitter *emitter, hlsl_variant *variant,
                                  const hlsl_expression *expression)
{
    uint32_t count = spvb_hlsl_slot_count(emitter, expression->type);
    uint32_t first = 0;

    if (!count) {
        return (hlsl_origins){0};
    }
    const hlsl_expression *root = root_of(emitter, expression, &first);
    spvb_hlsl_descend(emitter->unit, expression->span);
    hlsl_origins origins = origins_of_root(emitter, variant, root);
    spvb_hlsl_ascend(emitter->unit);
    return root == expression ? origins : spvb_hlsl_slice_origins(emitter, origins, first, count);
}

static bool may_pass_back(hlsl_emitter *emitter, const hlsl_function *function, uint32_t index)
{
    const hlsl_variable *parameter = function->parameters.items[index];
    bool is_shared = (parameter->qualifiers & HLSL_OUT) || (function->has_this && index == 0);

    return is_shared && parameter->is_written && holds_resources(emitter, parameter->type);
}

static bool has_side_flows(hlsl_emitter *emitter, const hlsl_function *function)
{
    bool has_any = emitter->origins->has_statics;

    for (uint32_t i = 0; i < function->parameters.count; i++) {
        has_any |= may_pass_back(emitter, function, i);
    }
    return has_any;
}

static void add_flow(hlsl_emitter *emitter, flows *list, flow added)
{
    if (added.variable && added.value && holds_resources(emitter, added.value->type)) {
        SPVB_PUSH(&emitter->unit->arena, list, added);
    }
}

/* Empties `expressions`. */
static void add_flows_in(hlsl_emitter *emitter, flows *list, hlsl_expression_list *expressions)
{
    while (expressions->count) {
        const hlsl_expression *each = SPVB_POP(expressions);
        if (each->kind == HLSL_ASSIGN && each->type->has_objects) {
            add_flow(emitter, list, flow_into(emitter, each->operands[0], each->operands[1]));
        } else if (each->kind == HLSL_CALL && has_side_flows(emitter, each->function)) {
            SPVB_PUSH(&emitter->unit->arena, list, (flow){.value = each});
        }
    }
}

static void find_flows_in_body(hlsl_emitter *emitter, const hlsl_function *function, flows *list)
{
    hlsl_statement_list statements = {0};
    hlsl_expression_list expressions = {0};

    spvb_hlsl_list_statements(emitter->unit, function->body, &statements);
    for (uint32_t i = 0; i < statements.count; i++) {
        const hlsl_statement *each = statements.items[i];
        spvb_hlsl_list_expressions_in(emitter->unit, each, &expressions);
        add_flows_in(emitter, list, &expressions);
        if (each->kind == HLSL_DECLARE) {
            add_flow(emitter, list, (flow){each->variable, 0, each->variable->initializer});
        } else if (each->kind == HLSL_RETURN) {
            add_flow(emitter, list, (flow){function->result, 0, each->value});
        }
    }
}

static void find_flows_in_globals(hlsl_emitter *emitter, flows *list)
{
    hlsl_expression_list expressions = {0};

    for (uint32_t i = 0; i < emitter->program->globals.count; i++) {
        const hlsl_variable *global = emitter->program->globals.items[i];
        if (!global->function) {
            spvb_hlsl_list_expressions(emitter->unit, global->initializer, &expressions);
            add_flows_in(emitter, list, &expressions);
            add_flow(emitter, list, (flow){global, 0, global->initializer});
        }
    }
}

static const flows *flows_of(hlsl_emitter *emitter, const hlsl_function *function)
{
    uint32_t key = function ? function->number + 1 : 0;
    flows *list = spvb_map_get_pointer(&emitter->origins->flows, key);

    if (list) {
        return list;
    }
    list = HLSL_NEW(emitter->unit, flows);
    if (function) {
        find_flows_in_body(emitter, function, list);
    } else {
        find_flows_in_globals(emitter, list);
    }
    spvb_map_set_pointer(&emitter->unit->arena, &emitter->origins->flows, key, list);
    return list;
}

static bool receive(hlsl_emitter *emitter, const hlsl_variant *variant, flow into,
                    hlsl_origins origins)
{
    if (!into.variable || !spvb_hlsl_add_origins(emitter, held_by(emitter, variant, into.variable),
                                                 origins, into.first)) {
        return false;
    }
    emitter->origins->statics_have_grown |= into.variable->storage == HLSL_STORAGE_STATIC;
    return true;
}

/* Returns whether a variable got a new origin. */
static bool follow(hlsl_emitter *emitter, hlsl_variant *variant, flow each)
{
    const hlsl_expression *value = each.value;
    bool has_grown = false;

    if (each.variable) {
        return receive(emitter, variant, each, spvb_hlsl_origins_of(emitter, variant, value));
    }
    hlsl_variant *callee = solve_callee(emitter, variant, value);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        if (may_pass_back(emitter, value->function, i)) {
            has_grown |=
                receive(emitter, variant, flow_into(emitter, value->operands[i], NULL),
                        read_variable(emitter, callee, value->function->parameters.items[i]));
        }
    }
    return has_grown;
}

static void solve(hlsl_emitter *emitter, hlsl_variant *variant)
{
    const hlsl_function *function = variant->function;

    if (variant->solved_round == emitter->origins->round) {
        return;
    }
    variant->solved_round = emitter->origins->round;
    for (uint32_t i = 0; variant->arguments && i < function->parameters.count; i++) {
        receive(emitter, variant, (flow){.variable = function->parameters.items[i]},
                variant->arguments[i]);
    }
    const flows *list = flows_of(emitter, function);
    spvb_hlsl_descend(emitter->unit, function ? function->span : (hlsl_span){0});
    /* Forwards and backwards in turn, since a loop may hand a resource on against the source. */
    for (bool has_grown = true, is_forward = true; has_grown; is_forward = !is_forward) {
        has_grown = false;
        for (uint32_t i = 0; i < list->count; i++) {
            has_grown |=
                follow(emitter, variant, list->items[is_forward ? i : list->count - 1 - i]);
        }
    }
    spvb_hlsl_ascend(emitter->unit);
}

static void solve_roots(hlsl_emitter *emitter)
{
    const hlsl_program *program = emitter->program;

    solve(emitter, spvb_hlsl_variant(emitter, NULL, NULL));
    for (uint32_t i = 0; i < program->exports.count; i++) {
        solve(emitter, spvb_hlsl_variant(emitter, program->exports.items[i], NULL));
    }
    for (uint32_t i = 0; i < program->entry_points.count; i++) {
        const hlsl_entry_point *entry_point = &program->entry_points.items[i];
        solve(emitter, spvb_hlsl_variant(emitter, entry_point->function, NULL));
        solve(emitter, spvb_hlsl_variant(emitter, entry_point->patch_constants, NULL));
    }
}

void spvb_hlsl_start_origins(hlsl_emitter *emitter)
{
    hlsl_origin_state *state = HLSL_NEW(emitter->unit, hlsl_origin_state);

    emitter->origins = state;
    state->round = 1;
    for (uint32_t i = 0; i < emitter->program->globals.count; i++) {
        const hlsl_variable *global = emitter->program->globals.items[i];
        state->has_statics |=
            global->storage == HLSL_STORAGE_STATIC && holds_resources(emitter, global->type);
    }
    for (state->statics_have_grown = state->has_statics; state->statics_have_grown;) {
        state->statics_have_grown = false;
        state->round++;
        solve_roots(emitter);
    }
}
