/* Follows a value back to the entry function's parameters, for what needs the variable itself. */
#include "frontend-hlsl/check/intrinsics.h"
#include "frontend-hlsl/emit/stages/stages.h"

typedef SPVB_ARRAY(const hlsl_statement *) statements;

static void push_statement(hlsl_emitter *emitter, statements *pending,
                           const hlsl_statement *statement)
{
    if (statement) {
        SPVB_PUSH(&emitter->unit->arena, pending, statement);
    }
}

static void push_expression(hlsl_emitter *emitter, stage_calls *pending,
                            const hlsl_expression *expression)
{
    if (expression) {
        SPVB_PUSH(&emitter->unit->arena, pending, expression);
    }
}

static void visit_statement(hlsl_emitter *emitter, const hlsl_statement *statement,
                            statements *bodies, stage_calls *values)
{
    push_statement(emitter, bodies, statement->next);
    push_statement(emitter, bodies, statement->body);
    push_expression(emitter, values, statement->value);
    if (statement->kind == HLSL_IF) {
        push_statement(emitter, bodies, statement->otherwise);
    } else if (statement->kind == HLSL_LOOP) {
        push_expression(emitter, values, statement->step);
    } else if (statement->kind == HLSL_DECLARE) {
        push_expression(emitter, values, statement->variable->initializer);
    }
}

static void visit_expression(hlsl_emitter *emitter, const hlsl_expression *expression,
                             statements *bodies, stage_calls *values)
{
    hlsl_stage_state *stages = emitter->stages;

    for (uint32_t i = 0; i < expression->operand_count; i++) {
        push_expression(emitter, values, expression->operands[i]);
    }
    if (expression->kind == HLSL_INTRINSIC && expression->intrinsic->recipe == HLSL_RECIPE_STAGE) {
        push_expression(emitter, &stages->intrinsics, expression);
    } else if (expression->kind == HLSL_CALL) {
        stage_calls *calls = spvb_map_get_pointer(&stages->calls, expression->function->number);
        if (!calls) {
            calls = HLSL_NEW(emitter->unit, stage_calls);
            spvb_map_set_pointer(&emitter->unit->arena, &stages->calls,
                                 expression->function->number, calls);
            push_statement(emitter, bodies, expression->function->body);
        }
        push_expression(emitter, calls, expression);
    }
}

void spvb_hlsl_survey(hlsl_emitter *emitter)
{
    statements bodies = {0};
    stage_calls values = {0};

    if (emitter->stages->is_surveyed) {
        return;
    }
    emitter->stages->is_surveyed = true;
    push_statement(emitter, &bodies, emitter->entry_point->function->body);
    while (bodies.count || values.count) {
        if (values.count) {
            visit_expression(emitter, SPVB_POP(&values), &bodies, &values);
        } else {
            visit_statement(emitter, SPVB_POP(&bodies), &bodies, &values);
        }
    }
}

static stage_source trace_parameter(hlsl_emitter *emitter, const hlsl_variable *parameter)
{
    const hlsl_function *function = parameter->function;
    stage_source found = {0};
    uint32_t position = 0;

    while (function->parameters.items[position] != parameter) {
        position++;
    }
    if (function == emitter->entry_point->function) {
        const stage_parameter *described = &emitter->stages->entry.parameters[position];
        return (stage_source){described->input ? described->input : described->output, false};
    }
    spvb_hlsl_survey(emitter);
    const stage_calls *calls = spvb_map_get_pointer(&emitter->stages->calls, function->number);
    for (uint32_t i = 0; calls && i < calls->count; i++) {
        stage_source source = spvb_hlsl_trace(emitter, calls->items[i]->operands[position]);
        if (source.is_ambiguous || (i && source.node != found.node)) {
            return (stage_source){NULL, true};
        }
        found = source;
    }
    return found;
}

static stage_source trace_variable(hlsl_emitter *emitter, const hlsl_variable *variable)
{
    spvb_arena *arena = &emitter->unit->arena;
    stage_source *source = spvb_map_get_pointer(&emitter->stages->sources, variable->number);

    if (source) {
        return *source;
    }
    source = HLSL_NEW(emitter->unit, stage_source);
    spvb_map_set_pointer(arena, &emitter->stages->sources, variable->number, source);
    if (variable->storage == HLSL_STORAGE_PARAMETER) {
        *source = trace_parameter(emitter, variable);
    } else if (variable->initializer && !variable->is_written) {
        *source = spvb_hlsl_trace(emitter, variable->initializer);
    }
    return *source;
}

static stage_source trace_part(hlsl_emitter *emitter, const hlsl_expression *whole, uint64_t index)
{
    stage_source source = spvb_hlsl_trace(emitter, whole);
    bool has_part = source.node && source.node->parts && source.node->type == whole->type &&
                    index < spvb_hlsl_part_count(whole->type);

    source.node = has_part ? &source.node->parts[index] : NULL;
    return source;
}

stage_source spvb_hlsl_trace(hlsl_emitter *emitter, const hlsl_expression *expression)
{
    stage_source source = {0};

    spvb_hlsl_descend(emitter->unit, expression->span);
    if (expression->kind == HLSL_VARIABLE) {
        source = trace_variable(emitter, expression->variable);
    } else if (expression->kind == HLSL_OUTPUT) {
        source = spvb_hlsl_trace(emitter, expression->operands[0]);
    } else if (expression->kind == HLSL_FIELD) {
        source = trace_part(emitter, expression->operands[0], expression->field);
    } else if (expression->kind == HLSL_INDEX && expression->operands[1]->kind == HLSL_CONSTANT) {
        source =
            trace_part(emitter, expression->operands[0], expression->operands[1]->numbers->bits);
    }
    spvb_hlsl_ascend(emitter->unit);
    return source;
}
