/* Visits the code that DXC generates before it optimizes, in DXC's order. The host can see the
 * effect of that order, as in the bindings of counters, so it has to be matched.
 *
 * First come the initializers of globals, and then the functions, breadth first from the entry
 * points. An arm that a constant condition rules out is skipped. */
#include "frontend-hlsl/emit/emitter.h"

/* A statement with those after it, or else an expression. */
typedef struct task {
    const hlsl_statement *statement;
    const hlsl_expression *expression;
    bool is_copied;
    bool has_operands_done;
} task;

typedef struct walk {
    hlsl_emitter *emitter;
    hlsl_visitor *visit;
    SPVB_ARRAY(task) tasks; /* A stack. */
    SPVB_ARRAY(const hlsl_function *) functions;
    bool *is_listed; /* By a function's number. */
} walk;

static void push(walk *state, task next)
{
    if (next.statement || next.expression) {
        SPVB_PUSH(&state->emitter->unit->arena, &state->tasks, next);
    }
}

static void list_function(walk *state, const hlsl_function *function)
{
    if (function && !state->is_listed[function->number]) {
        state->is_listed[function->number] = true;
        SPVB_PUSH(&state->emitter->unit->arena, &state->functions, function);
    }
}

/* Whether a bool is known to be `truth`, perhaps by the left side of `&&` or `||` alone. */
static bool is_known_as(const hlsl_expression *condition, bool truth)
{
    while (condition->kind == (truth ? HLSL_OR_ELSE : HLSL_AND_THEN)) {
        condition = condition->operands[0];
    }
    const hlsl_number *known = spvb_hlsl_known_value(condition);
    return known && (known->bits != 0) == truth;
}

static void push_parts(walk *state, const hlsl_statement *statement)
{
    task value = {.expression = statement->value, .is_copied = statement->kind == HLSL_RETURN};
    task body = {.statement = statement->body};

    push(state, (task){.statement = statement->next});
    if (statement->kind == HLSL_DECLARE) {
        push(state, (task){.expression = statement->variable->initializer,
                           .is_copied = statement->variable->storage == HLSL_STORAGE_LOCAL});
    } else if (statement->kind == HLSL_LOOP) {
        push(state, (task){.expression = statement->step});
    } else if (statement->kind == HLSL_IF) {
        push(state, (task){.statement =
                               is_known_as(statement->value, true) ? NULL : statement->otherwise});
        body.statement = is_known_as(statement->value, false) ? NULL : statement->body;
    }
    push(state, statement->kind == HLSL_DO ? value : body);
    push(state, statement->kind == HLSL_DO ? body : value);
}

static void push_operands(walk *state, const hlsl_expression *expression)
{
    bool is_backwards = expression->kind == HLSL_ASSIGN || expression->kind == HLSL_UPDATE;
    bool is_cut_short = (expression->kind == HLSL_AND_THEN || expression->kind == HLSL_OR_ELSE) &&
                        spvb_hlsl_known_value(expression->operands[0]) &&
                        is_known_as(expression, expression->kind == HLSL_OR_ELSE);
    uint32_t count = is_cut_short ? 1 : expression->operand_count;

    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = is_backwards ? i : count - 1 - i;
        push(state, (task){.expression = expression->operands[index],
                           .is_copied = expression->kind == HLSL_CALL ||
                                        (expression->kind == HLSL_ASSIGN && index == 1)});
    }
}

static void run(walk *state, task first)
{
    push(state, first);
    while (state->tasks.count) {
        task next = SPVB_POP(&state->tasks);
        if (next.statement) {
            push_parts(state, next.statement);
        } else if (next.has_operands_done) {
            if (next.expression->kind == HLSL_CALL) {
                list_function(state, next.expression->function);
            }
            state->visit(state->emitter, next.expression, next.is_copied);
        } else {
            next.has_operands_done = true;
            push(state, next);
            push_operands(state, next.expression);
        }
    }
}

void spvb_hlsl_walk_live_code(hlsl_emitter *emitter, hlsl_visitor *visit)
{
    const hlsl_program *program = emitter->program;
    walk state = {emitter, visit,
                  .is_listed = SPVB_NEW(&emitter->unit->arena, bool, program->function_count + 1)};

    for (uint32_t i = 0; i < program->entry_points.count; i++) {
        list_function(&state, program->entry_points.items[i].function);
        list_function(&state, program->entry_points.items[i].patch_constants);
    }
    for (uint32_t i = 0; i < program->exports.count; i++) {
        list_function(&state, program->exports.items[i]);
    }
    for (uint32_t i = 0; i < program->globals.count; i++) {
        const hlsl_variable *global = program->globals.items[i];
        if (global->storage == HLSL_STORAGE_STATIC && !global->function) {
            run(&state, (task){.expression = global->initializer, .is_copied = true});
        }
    }
    for (uint32_t i = 0; i < state.functions.count; i++) {
        run(&state, (task){.statement = state.functions.items[i]->body});
    }
}
