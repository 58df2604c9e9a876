/* A pixel shader's inputs at other places than the pixel: EvaluateAttribute* and
 * GetAttributeAtVertex. */
#include "frontend-hlsl/check/intrinsics.h"
#include "frontend-hlsl/emit/stages/stages.h"

static bool is_one_variable(stage_sources sources)
{
    return sources.count && sources.items[0]->variable && !sources.items[0]->variable->whole;
}

/* What is left of an argument without the steps that stay within one stage variable. */
static const hlsl_expression *variable_in(hlsl_emitter *emitter, const hlsl_expression *argument)
{
    const hlsl_expression *root = spvb_hlsl_root(argument);

    while (argument != root && !is_one_variable(spvb_hlsl_trace(emitter, argument))) {
        argument = argument->operands[0];
    }
    return argument;
}

static stage_sources sources_of(hlsl_emitter *emitter, const hlsl_expression *call)
{
    return spvb_hlsl_trace(emitter, variable_in(emitter, call->operands[0]));
}

void spvb_hlsl_find_interpolants(hlsl_emitter *emitter)
{
    hlsl_expression_list calls = spvb_hlsl_survey_stage(emitter);

    for (uint32_t i = 0; i < calls.count; i++) {
        const hlsl_expression *call = calls.items[i];
        stage_sources sources = sources_of(emitter, call);
        bool is_at_vertex =
            call->kind == HLSL_INTRINSIC && call->intrinsic->codes[0] == HLSL_ATTRIBUTE_AT_VERTEX;
        for (uint32_t j = 0; is_at_vertex && j < sources.count; j++) {
            stage_variable *variable = sources.items[j]->variable;
            if (variable && variable->point == PIXEL_IN && !variable->is_builtin &&
                (variable->qualifiers & HLSL_NOINTERPOLATION)) {
                variable->is_per_vertex = true;
            }
        }
    }
}

/* SPIR-V takes pixels where HLSL takes sixteenths of one, in four bits with a sign. */
static spvb_id snapped_offset(hlsl_emitter *emitter, spvb_id offset)
{
    spvb_module *module = emitter->module;
    spvb_id float2 = spvb_type_vector(module, spvb_type_float(module, 32), 2);
    spvb_id bits =
        spvb_op_bit_field_s_extract(module, spvb_type_of(module, offset), offset,
                                    spvb_hlsl_word(emitter, 0), spvb_hlsl_word(emitter, 4));

    return spvb_multiply(module, spvb_convert(module, float2, bits),
                         spvb_constant_float(module, float2, 1.0 / 16));
}

/* The instructions take only scalars and vectors. `where` is the sample or the offset. */
static spvb_id interpolate(hlsl_emitter *emitter, const hlsl_expression *call,
                           const hlsl_type *type, spvb_place place, spvb_id where)
{
    spvb_module *module = emitter->module;

    if (!spvb_hlsl_family(type) || spvb_hlsl_is_full_matrix(type)) {
        uint32_t count = spvb_hlsl_part_count(type);
        spvb_id *parts = SPVB_NEW(&emitter->unit->arena, spvb_id, count);
        for (uint32_t i = 0; i < count; i++) {
            const hlsl_type *part = spvb_hlsl_part_type(emitter->program->types, type, i);
            parts[i] = interpolate(emitter, call, part, spvb_field(module, place, i), where);
        }
        return spvb_hlsl_emit_whole(emitter, type, parts);
    }
    spvb_id result = spvb_hlsl_emit_type(emitter, type);
    spvb_id input = spvb_address(module, place);
    switch (call->intrinsic->codes[0]) {
    case HLSL_EVALUATE_AT_SAMPLE:
        return spvb_op_glsl_interpolate_at_sample(module, result, input, where);
    case HLSL_EVALUATE_SNAPPED:
        return spvb_op_glsl_interpolate_at_offset(module, result, input, where);
    default:
        return spvb_op_glsl_interpolate_at_centroid(module, result, input);
    }
}

/* The whole variable, as the call sees it. `where` is the vertex, the sample or the offset. */
static spvb_id evaluate_node(hlsl_emitter *emitter, const hlsl_expression *call,
                             const stage_node *node, spvb_id where)
{
    if (node->parts) {
        uint32_t count = spvb_hlsl_part_count(node->type);
        spvb_id *rows = SPVB_NEW(&emitter->unit->arena, spvb_id, count);
        for (uint32_t i = 0; i < count; i++) {
            rows[i] = evaluate_node(emitter, call, &node->parts[i], where);
        }
        return spvb_hlsl_emit_whole(emitter, node->type, rows);
    }
    if (call->intrinsic->codes[0] == HLSL_ATTRIBUTE_AT_VERTEX) {
        return spvb_hlsl_load(emitter, spvb_hlsl_node_reference(emitter, node, where));
    }
    if ((node->variable->qualifiers & HLSL_NOINTERPOLATION) ||
        !spvb_hlsl_can_interpolate(node->type)) {
        return spvb_hlsl_load(emitter, spvb_hlsl_node_reference(emitter, node, SPVB_NO_ID));
    }
    return interpolate(emitter, call, node->type, spvb_hlsl_stage_place(emitter, node->variable),
                       where);
}

static spvb_id evaluate_variable(hlsl_emitter *emitter, const hlsl_expression *call,
                                 const stage_node *node)
{
    spvb_id where = call->operand_count > 1 ? spvb_hlsl_emit_value(emitter, call->operands[1]) : 0;

    if (call->intrinsic->codes[0] == HLSL_EVALUATE_SNAPPED) {
        where = snapped_offset(emitter, where);
    }
    return evaluate_node(emitter, call, node, where);
}

/* Applies the steps from `variable` to `argument` to that variable's value. */
static hlsl_reference *pick(hlsl_emitter *emitter, const hlsl_expression *argument,
                            const hlsl_expression *variable, spvb_id value)
{
    if (argument == variable) {
        return spvb_hlsl_reference_to(emitter, argument->type,
                                      spvb_temporary(emitter->module, value));
    }
    spvb_hlsl_descend(emitter->unit, argument->span);
    hlsl_reference *whole = pick(emitter, argument->operands[0], variable, value);
    spvb_hlsl_ascend(emitter->unit);

    if (argument->kind == HLSL_SWIZZLE) {
        return spvb_hlsl_swizzle(emitter, whole, argument);
    }
    return argument->kind == HLSL_FIELD
               ? spvb_hlsl_step(emitter, whole, argument->field, SPVB_NO_ID)
               : spvb_hlsl_step(emitter, whole, 0,
                                spvb_hlsl_emit_value(emitter, argument->operands[1]));
}

static bool check_source(hlsl_emitter *emitter, const hlsl_expression *call,
                         const stage_variable *variable)
{
    hlsl_span span = call->operands[0]->span;
    const char *name = call->intrinsic->name;

    if (!variable || variable->point != PIXEL_IN) {
        spvb_hlsl_error(emitter->unit, span, "'%s' needs an input of the pixel shader itself",
                        name);
    } else if (call->intrinsic->codes[0] == HLSL_ATTRIBUTE_AT_VERTEX && !variable->is_per_vertex) {
        spvb_hlsl_error(emitter->unit, span, "'%s' needs an input that is 'nointerpolation'", name);
    } else if (variable->is_builtin && !(variable->builtin.form == AS_VECTOR &&
                                         variable->builtin.name != SpvBuiltInFragCoord &&
                                         variable->builtin.length == variable->type->leaf_count)) {
        spvb_hlsl_error(emitter->unit, span, "'%s' cannot evaluate this system value", name);
    } else {
        return true;
    }
    return false;
}

spvb_place spvb_hlsl_interpolant_place(hlsl_emitter *emitter, const hlsl_expression *input)
{
    stage_sources sources =
        spvb_hlsl_current_entry(emitter) ? spvb_hlsl_trace(emitter, input) : (stage_sources){0};
    stage_variable *variable = sources.count == 1 ? sources.items[0]->variable : NULL;

    return variable && variable->point == PIXEL_IN && !sources.items[0]->parts
               ? spvb_hlsl_stage_place(emitter, variable)
               : (spvb_place){0};
}

spvb_id spvb_hlsl_emit_interpolant(hlsl_emitter *emitter, const hlsl_expression *call)
{
    const hlsl_expression *variable = variable_in(emitter, call->operands[0]);
    stage_sources sources = spvb_hlsl_trace(emitter, variable);

    if (!check_source(emitter, call, sources.count == 1 ? sources.items[0]->variable : NULL)) {
        return spvb_undefined(emitter->module, spvb_hlsl_emit_type(emitter, call->type));
    }
    spvb_id whole = evaluate_variable(emitter, call, sources.items[0]);
    return spvb_hlsl_load(emitter, pick(emitter, call->operands[0], variable, whole));
}
