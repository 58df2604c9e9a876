/* Traces resources to their descriptors, by a points-to analysis.
 *
 * HLSL lets a resource be copied into locals, structs, parameters and results, but Vulkan wants
 * each use to name the variable that it is bound to. This analysis finds the descriptors that each
 * value may be:
 *
 *     Texture2D t = a;
 *     if (c) t = b;
 *     t.Load(p);        // t may be {a, b}: descriptor_switch.c emits a case for each
 *
 * It is inclusion-based, as Andersen's is. Each assignment says that the target's set includes the
 * value's, and the assignments of a function are applied until no set grows. It is:
 * - flow-insensitive: a variable may hold whatever is assigned to it anywhere in its function;
 * - field-sensitive: each resource field of a struct has its own slot, though an array's elements
 *   share one;
 * - context-sensitive: a function is solved once for each combination of its arguments' sets;
 * - on demand: a function is solved when a use first asks. Only if a static holds resources is the
 *   whole program solved at the start, in rounds, since any function may assign to that. */
#include "frontend-hlsl/emit/resource_values/points_to.h"

/* An assignment of `value` to a variable, from its slot `first` on. Without a variable, `value` is
 * a call that may assign to its arguments or to statics. */
typedef struct assignment {
    const hlsl_variable *variable;
    uint32_t first;
    const hlsl_expression *value;
} assignment;

typedef SPVB_ARRAY(assignment) assignments;

static void solve(hlsl_emitter *emitter, hlsl_call_context *context);

static bool holds_resources(hlsl_emitter *emitter, const hlsl_type *type)
{
    return spvb_hlsl_slot_count(emitter, type) != 0;
}

static hlsl_points_to *held_by(hlsl_emitter *emitter, const hlsl_call_context *context,
                               const hlsl_variable *variable)
{
    bool is_static = variable->storage == HLSL_STORAGE_STATIC;
    uint64_t key = spvb_key_pair(is_static ? 0 : context->number, variable->number);
    hlsl_points_to *held = spvb_map_get_pointer(&emitter->points_to->variables, key);

    if (!held) {
        held = HLSL_NEW(emitter->unit, hlsl_points_to);
        spvb_map_set_pointer(&emitter->unit->arena, &emitter->points_to->variables, key, held);
    }
    return held;
}

/* A copy, since what a variable holds may grow. */
static hlsl_points_to read_variable(hlsl_emitter *emitter, hlsl_call_context *context,
                                    const hlsl_variable *variable)
{
    solve(emitter, context);
    return spvb_hlsl_slice_points_to(emitter, *held_by(emitter, context, variable), 0, UINT32_MAX);
}

/* Strips the fields and indices off an expression, and adds the slot that they select to
 * `first`. */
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

static assignment assignment_to(hlsl_emitter *emitter, const hlsl_expression *target,
                                const hlsl_expression *value)
{
    assignment into = {.value = value};
    const hlsl_expression *root = root_of(emitter, target, &into.first);

    into.variable = root->kind == HLSL_VARIABLE ? root->variable : NULL;
    return into;
}

/* A static is passed by reference, so even an `out` parameter starts with its set. */
static bool may_be_static(const hlsl_expression *target)
{
    const hlsl_expression *root = spvb_hlsl_root(target);

    return root->kind == HLSL_VARIABLE && root->variable->storage != HLSL_STORAGE_LOCAL;
}

static hlsl_call_context *solve_callee(hlsl_emitter *emitter, hlsl_call_context *caller,
                                       const hlsl_expression *call)
{
    hlsl_points_to *arguments =
        SPVB_NEW(&emitter->unit->arena, hlsl_points_to, call->operand_count + 1);

    for (uint32_t i = 0; i < call->operand_count; i++) {
        const hlsl_expression *argument = call->operands[i];
        if (argument->kind != HLSL_OUTPUT || argument->operands[1] ||
            may_be_static(argument->operands[0])) {
            arguments[i] = spvb_hlsl_points_to(emitter, caller, argument);
        }
    }
    hlsl_call_context *callee = spvb_hlsl_call_context(emitter, call->function, arguments);
    solve(emitter, callee);
    return callee;
}

/* A constructor or a cast. Resources convert to nothing else, so the nth resource of the operands
 * is the nth of the result. */
static hlsl_points_to flatten_points_to(hlsl_emitter *emitter, hlsl_call_context *context,
                                        const hlsl_expression *flatten)
{
    hlsl_points_to whole = {0};
    spvb_word_array targets = {0};
    spvb_word_array sources = {0};
    uint32_t next = 0;

    spvb_hlsl_list_slots(emitter, flatten->type, 0, &targets);
    for (uint32_t i = 0; i < flatten->operand_count; i++) {
        hlsl_points_to operand = spvb_hlsl_points_to(emitter, context, flatten->operands[i]);
        sources.count = 0;
        spvb_hlsl_list_slots(emitter, flatten->operands[i]->type, 0, &sources);
        for (uint32_t j = 0; j < sources.count && next < targets.count; j++) {
            spvb_hlsl_merge_points_to(
                emitter, &whole, spvb_hlsl_slice_points_to(emitter, operand, sources.items[j], 1),
                targets.items[next++]);
        }
    }
    return whole;
}

static hlsl_points_to root_points_to(hlsl_emitter *emitter, hlsl_call_context *context,
                                     const hlsl_expression *root)
{
    hlsl_points_to points_to = {0};

    switch (root->kind) {
    case HLSL_VARIABLE:
        return root->variable->storage == HLSL_STORAGE_UNIFORM
                   ? spvb_hlsl_declared_points_to(emitter, root)
                   : read_variable(emitter, context, root->variable);
    case HLSL_ELEMENT:
    case HLSL_CONTENTS:
        return spvb_hlsl_declared_points_to(emitter, root);
    case HLSL_INSTRUCTION:
        SPVB_PUSH(&emitter->unit->arena, &points_to,
                  (hlsl_points_to_entry){0, spvb_hlsl_address_descriptor(emitter, root->type)});
        return points_to;
    case HLSL_CONDITIONAL:
    case HLSL_SELECT:
        points_to = spvb_hlsl_points_to(emitter, context, root->operands[1]);
        spvb_hlsl_merge_points_to(emitter, &points_to,
                                  spvb_hlsl_points_to(emitter, context, root->operands[2]), 0);
        return points_to;
    case HLSL_ASSIGN:
        return spvb_hlsl_points_to(emitter, context, root->operands[1]);
    case HLSL_CONVERT:
        return spvb_hlsl_points_to(emitter, context, root->operands[0]);
    case HLSL_FLATTEN:
        return flatten_points_to(emitter, context, root);
    case HLSL_CALL:
        return read_variable(emitter, solve_callee(emitter, context, root), root->function->result);
    default:
        return points_to;
    }
}

hlsl_points_to spvb_hlsl_points_to(hlsl_emitter *emitter, hlsl_call_context *context,
                                   const hlsl_expression *expression)
{
    uint32_t count = spvb_hlsl_slot_count(emitter, expression->type);
    uint32_t first = 0;

    if (!count) {
        return (hlsl_points_to){0};
    }
    const hlsl_expression *root = root_of(emitter, expression, &first);
    spvb_hlsl_descend(emitter->unit, expression->span);
    hlsl_points_to points_to = root_points_to(emitter, context, root);
    spvb_hlsl_ascend(emitter->unit);
    return root == expression ? points_to
                              : spvb_hlsl_slice_points_to(emitter, points_to, first, count);
}

static bool may_pass_back(hlsl_emitter *emitter, const hlsl_function *function, uint32_t index)
{
    const hlsl_variable *parameter = function->parameters.items[index];
    bool is_shared = (parameter->qualifiers & HLSL_OUT) || (function->has_this && index == 0);

    return is_shared && parameter->is_written && holds_resources(emitter, parameter->type);
}

static bool has_side_effects(hlsl_emitter *emitter, const hlsl_function *function)
{
    bool has_any = emitter->points_to->has_statics;

    for (uint32_t i = 0; i < function->parameters.count; i++) {
        has_any |= may_pass_back(emitter, function, i);
    }
    return has_any;
}

static void add_assignment(hlsl_emitter *emitter, assignments *list, assignment added)
{
    if (added.variable && added.value && holds_resources(emitter, added.value->type)) {
        SPVB_PUSH(&emitter->unit->arena, list, added);
    }
}

/* Empties `expressions`. */
static void add_assignments_in(hlsl_emitter *emitter, assignments *list,
                               hlsl_expression_list *expressions)
{
    while (expressions->count) {
        const hlsl_expression *each = SPVB_POP(expressions);
        if (each->kind == HLSL_ASSIGN && each->type->has_objects) {
            add_assignment(emitter, list,
                           assignment_to(emitter, each->operands[0], each->operands[1]));
        } else if (each->kind == HLSL_CALL && has_side_effects(emitter, each->function)) {
            SPVB_PUSH(&emitter->unit->arena, list, (assignment){.value = each});
        }
    }
}

static void find_assignments_in_body(hlsl_emitter *emitter, const hlsl_function *function,
                                     assignments *list)
{
    hlsl_statement_list statements = {0};
    hlsl_expression_list expressions = {0};

    spvb_hlsl_list_statements(emitter->unit, function->body, &statements);
    for (uint32_t i = 0; i < statements.count; i++) {
        const hlsl_statement *each = statements.items[i];
        spvb_hlsl_list_expressions_in(emitter->unit, each, &expressions);
        add_assignments_in(emitter, list, &expressions);
        if (each->kind == HLSL_DECLARE) {
            add_assignment(emitter, list,
                           (assignment){each->variable, 0, each->variable->initializer});
        } else if (each->kind == HLSL_RETURN) {
            add_assignment(emitter, list, (assignment){function->result, 0, each->value});
        }
    }
}

static void find_assignments_in_globals(hlsl_emitter *emitter, assignments *list)
{
    hlsl_expression_list expressions = {0};

    for (uint32_t i = 0; i < emitter->program->globals.count; i++) {
        const hlsl_variable *global = emitter->program->globals.items[i];
        if (!global->function) {
            spvb_hlsl_list_expressions(emitter->unit, global->initializer, &expressions);
            add_assignments_in(emitter, list, &expressions);
            add_assignment(emitter, list, (assignment){global, 0, global->initializer});
        }
    }
}

static const assignments *assignments_of(hlsl_emitter *emitter, const hlsl_function *function)
{
    uint32_t key = function ? function->number + 1 : 0;
    assignments *list = spvb_map_get_pointer(&emitter->points_to->assignments, key);

    if (list) {
        return list;
    }
    list = HLSL_NEW(emitter->unit, assignments);
    if (function) {
        find_assignments_in_body(emitter, function, list);
    } else {
        find_assignments_in_globals(emitter, list);
    }
    spvb_map_set_pointer(&emitter->unit->arena, &emitter->points_to->assignments, key, list);
    return list;
}

static bool receive(hlsl_emitter *emitter, const hlsl_call_context *context, assignment into,
                    hlsl_points_to points_to)
{
    if (!into.variable ||
        !spvb_hlsl_merge_points_to(emitter, held_by(emitter, context, into.variable), points_to,
                                   into.first)) {
        return false;
    }
    emitter->points_to->statics_have_grown |= into.variable->storage == HLSL_STORAGE_STATIC;
    return true;
}

/* Applies one assignment. Returns whether a set grew. */
static bool propagate(hlsl_emitter *emitter, hlsl_call_context *context, assignment each)
{
    const hlsl_expression *value = each.value;
    bool has_grown = false;

    if (each.variable) {
        return receive(emitter, context, each, spvb_hlsl_points_to(emitter, context, value));
    }
    hlsl_call_context *callee = solve_callee(emitter, context, value);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        if (may_pass_back(emitter, value->function, i)) {
            hlsl_points_to passed_back =
                read_variable(emitter, callee, value->function->parameters.items[i]);
            has_grown |= receive(emitter, context, assignment_to(emitter, value->operands[i], NULL),
                                 passed_back);
        }
    }
    return has_grown;
}

static void solve(hlsl_emitter *emitter, hlsl_call_context *context)
{
    const hlsl_function *function = context->function;

    if (context->solved_round == emitter->points_to->round) {
        return;
    }
    context->solved_round = emitter->points_to->round;
    for (uint32_t i = 0; context->arguments && i < function->parameters.count; i++) {
        receive(emitter, context, (assignment){.variable = function->parameters.items[i]},
                context->arguments[i]);
    }
    const assignments *list = assignments_of(emitter, function);
    spvb_hlsl_descend(emitter->unit, function ? function->span : (hlsl_span){0});
    /* Iterates to a fixed point. It alternates directions, since in a loop a resource may also
     * travel against the order of the source. */
    for (bool has_grown = true, is_forward = true; has_grown; is_forward = !is_forward) {
        has_grown = false;
        for (uint32_t i = 0; i < list->count; i++) {
            has_grown |=
                propagate(emitter, context, list->items[is_forward ? i : list->count - 1 - i]);
        }
    }
    spvb_hlsl_ascend(emitter->unit);
}

static void solve_roots(hlsl_emitter *emitter)
{
    const hlsl_program *program = emitter->program;

    solve(emitter, spvb_hlsl_call_context(emitter, NULL, NULL));
    for (uint32_t i = 0; i < program->exports.count; i++) {
        solve(emitter, spvb_hlsl_call_context(emitter, program->exports.items[i], NULL));
    }
    for (uint32_t i = 0; i < program->entry_points.count; i++) {
        const hlsl_entry_point *entry_point = &program->entry_points.items[i];
        solve(emitter, spvb_hlsl_call_context(emitter, entry_point->function, NULL));
        solve(emitter, spvb_hlsl_call_context(emitter, entry_point->patch_constants, NULL));
    }
}

void spvb_hlsl_start_points_to(hlsl_emitter *emitter)
{
    hlsl_points_to_state *state = HLSL_NEW(emitter->unit, hlsl_points_to_state);

    emitter->points_to = state;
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
