/* Traces expressions back to the entry function's parameters.
 *
 * EvaluateAttributeAtSample and a stream's Append need the stage variable itself, not a copy of its
 * value, but may be called in a helper function:
 *
 *     float4 centre(float4 v) { return EvaluateAttributeCentroid(v); }
 *
 * So before emission, `v` is followed through the arguments of all calls of `centre`, and each
 * parameter on the way is marked. A function with a marked parameter is inlined, and at each call
 * the mark is updated to that call's argument. */
#include "frontend-hlsl/check/intrinsics.h"
#include "frontend-hlsl/emit/stages/stages.h"

static void note_call(hlsl_emitter *emitter, const hlsl_expression *call, hlsl_functions *reached)
{
    spvb_arena *arena = &emitter->unit->arena;
    hlsl_expression_list *calls =
        spvb_map_get_pointer(&emitter->stages->calls, call->function->number);

    if (!calls) {
        calls = HLSL_NEW(emitter->unit, hlsl_expression_list);
        spvb_map_set_pointer(arena, &emitter->stages->calls, call->function->number, calls);
        SPVB_PUSH(arena, reached, call->function);
    }
    SPVB_PUSH(arena, calls, call);
}

static bool uses_stage_variables(const hlsl_expression *expression)
{
    if (expression->kind == HLSL_METHOD) {
        return expression->method->kind == HLSL_METHOD_EMIT_VERTEX ||
               expression->method->kind == HLSL_METHOD_RESTART_STRIP;
    }
    return expression->kind == HLSL_INTRINSIC &&
           expression->intrinsic->kind == HLSL_INTRINSIC_STAGE;
}

hlsl_expression_list spvb_hlsl_list_stage_calls(hlsl_emitter *emitter)
{
    hlsl_unit *unit = emitter->unit;
    hlsl_functions reached = {0};
    hlsl_statement_list statements = {0};
    hlsl_expression_list expressions = {0};
    hlsl_expression_list uses = {0};

    SPVB_PUSH(&unit->arena, &reached, emitter->entry_point->function);
    while (reached.count) {
        statements.count = 0;
        expressions.count = 0;
        spvb_hlsl_list_statements(unit, SPVB_POP(&reached)->body, &statements);
        for (uint32_t i = 0; i < statements.count; i++) {
            spvb_hlsl_list_expressions_in(unit, statements.items[i], &expressions);
        }
        for (uint32_t i = 0; i < expressions.count; i++) {
            if (expressions.items[i]->kind == HLSL_CALL) {
                note_call(emitter, expressions.items[i], &reached);
            } else if (uses_stage_variables(expressions.items[i])) {
                SPVB_PUSH(&unit->arena, &uses, expressions.items[i]);
            }
        }
    }
    return uses;
}

const stage_node *spvb_hlsl_node_part(hlsl_emitter *emitter, const stage_node *node, uint32_t index)
{
    const hlsl_type *type = node->type;
    bool is_bit_field = type->kind == HLSL_TYPE_STRUCT && type->fields.items[index]->is_bit_field;

    if (node->parts && !is_bit_field) {
        return &node->parts[index];
    }
    stage_node *inner = HLSL_NEW(emitter->unit, stage_node);
    *inner = (stage_node){.type = spvb_hlsl_part_type(emitter->program->types, type, index),
                          .variable = node->parts ? node->parts[index].variable : node->variable,
                          .outer = node,
                          .index = index};
    return inner;
}

/* Nodes below a leaf are made anew each time, so they are compared by their way from it. */
static bool is_same_node(const stage_node *a, const stage_node *b)
{
    while (a->outer && b->outer && a->index == b->index) {
        a = a->outer;
        b = b->outer;
    }
    return a == b;
}

static void add_source(hlsl_emitter *emitter, stage_sources *sources, const stage_node *node)
{
    for (uint32_t i = 0; i < sources->count; i++) {
        if (is_same_node(sources->items[i], node)) {
            return;
        }
    }
    SPVB_PUSH(&emitter->unit->arena, sources, node);
}

/* The union of what all calls pass for a parameter. */
static stage_sources trace_arguments(hlsl_emitter *emitter, const hlsl_variable *parameter)
{
    const hlsl_function *function = parameter->function;
    const hlsl_expression_list *calls =
        spvb_map_get_pointer(&emitter->stages->calls, function->number);
    stage_sources all = {0};
    uint32_t index = 0;

    while (function->parameters.items[index] != parameter) {
        index++;
    }
    if (function == emitter->entry_point->function) {
        const stage_parameter *described = &emitter->stages->entry.parameters[index];
        add_source(emitter, &all, described->input ? described->input : described->output);
    }
    for (uint32_t i = 0; calls && i < calls->count; i++) {
        stage_sources sources =
            spvb_hlsl_trace_to_parameters(emitter, calls->items[i]->operands[index]);
        for (uint32_t j = 0; j < sources.count; j++) {
            add_source(emitter, &all, sources.items[j]);
        }
    }
    return all;
}

static stage_sources trace_variable(hlsl_emitter *emitter, const hlsl_variable *variable)
{
    if (variable->storage != HLSL_STORAGE_PARAMETER) {
        return variable->initializer && !variable->is_written
                   ? spvb_hlsl_trace_to_parameters(emitter, variable->initializer)
                   : (stage_sources){0};
    }
    stage_sources *sources = spvb_map_get_pointer(&emitter->stages->sources, variable->number);
    if (!sources) {
        sources = HLSL_NEW(emitter->unit, stage_sources);
        spvb_map_set_pointer(&emitter->unit->arena, &emitter->stages->sources, variable->number,
                             sources);
        *sources = trace_arguments(emitter, variable);
    }
    return *sources;
}

static stage_sources trace_part(hlsl_emitter *emitter, const hlsl_expression *whole, uint64_t index)
{
    stage_sources wholes = spvb_hlsl_trace_to_parameters(emitter, whole);
    stage_sources parts = {0};

    for (uint32_t i = 0; i < wholes.count; i++) {
        const stage_node *node = wholes.items[i];
        if (node->type == whole->type && index < spvb_hlsl_part_count(whole->type)) {
            SPVB_PUSH(&emitter->unit->arena, &parts,
                      spvb_hlsl_node_part(emitter, node, (uint32_t)index));
        }
    }
    return parts;
}

stage_sources spvb_hlsl_trace_to_parameters(hlsl_emitter *emitter,
                                            const hlsl_expression *expression)
{
    stage_sources sources = {0};

    spvb_hlsl_descend(emitter->unit, expression->span);
    if (expression->kind == HLSL_VARIABLE) {
        sources = trace_variable(emitter, expression->variable);
    } else if (expression->kind == HLSL_OUTPUT) {
        sources = spvb_hlsl_trace_to_parameters(emitter, expression->operands[0]);
    } else if (expression->kind == HLSL_FIELD) {
        sources = trace_part(emitter, expression->operands[0], expression->field);
    } else if (expression->kind == HLSL_SWIZZLE && expression->type->leaf_count == 1 &&
               expression->operands[0]->type->kind == HLSL_TYPE_VECTOR) {
        sources = trace_part(emitter, expression->operands[0], expression->lanes[0]);
    } else if (expression->kind == HLSL_INDEX && expression->operands[1]->kind == HLSL_CONSTANT) {
        sources =
            trace_part(emitter, expression->operands[0], expression->operands[1]->numbers->bits);
    }
    spvb_hlsl_ascend(emitter->unit);
    return sources;
}

bool spvb_hlsl_pass_stage_variables(hlsl_emitter *emitter, const hlsl_expression *call)
{
    bool passes_any = false;

    if (!emitter->stages || !emitter->stages->sources.count) {
        return false;
    }
    for (uint32_t i = 0; i < call->operand_count; i++) {
        stage_sources *sources = spvb_map_get_pointer(&emitter->stages->sources,
                                                      call->function->parameters.items[i]->number);
        if (sources) {
            *sources = spvb_hlsl_trace_to_parameters(emitter, call->operands[i]);
            passes_any = true;
        }
    }
    return passes_any;
}
