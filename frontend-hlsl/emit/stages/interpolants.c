/* EvaluateAttribute* and GetAttributeAtVertex, which read a pixel shader's input at another point
 * than the pixel's own. */
#include "frontend-hlsl/emit/intrinsics/intrinsics.h"
#include "frontend-hlsl/emit/stages/stages.h"

static bool is_vertex_read(const hlsl_expression *expression)
{
    return expression->kind == HLSL_INTRINSIC &&
           expression->intrinsic->kind == HLSL_INTRINSIC_STAGE &&
           expression->intrinsic->codes[1] == HLSL_ATTRIBUTE_AT_VERTEX;
}

static void note_vertex_read(hlsl_emitter *emitter, const hlsl_expression *expression,
                             bool is_copied)
{
    (void)is_copied;
    emitter->reads_vertices |= is_vertex_read(expression);
}

void spvb_hlsl_find_vertex_reads(hlsl_emitter *emitter)
{
    if (emitter->program->has_stage_intrinsics) {
        spvb_hlsl_walk_live_code(emitter, note_vertex_read);
    }
}

/* Strips off the steps that cannot be traced, such as a run-time index. `pick` applies them to the
 * result. */
static const hlsl_expression *traced_part_of(hlsl_emitter *emitter, const hlsl_expression *argument)
{
    const hlsl_expression *root = spvb_hlsl_root(argument);

    while (argument != root && !spvb_hlsl_trace_to_parameters(emitter, argument).count) {
        argument = argument->operands[0];
    }
    return argument;
}

/* Tracing marks the functions that must be inlined: see parameter_tracing.c. */
void spvb_hlsl_find_interpolants(hlsl_emitter *emitter)
{
    hlsl_expression_list calls = spvb_hlsl_list_stage_calls(emitter);

    for (uint32_t i = 0; i < calls.count; i++) {
        spvb_hlsl_trace_to_parameters(emitter, spvb_hlsl_root(calls.items[i]->operands[0]));
    }
}

/* HLSL's offset is a signed 4-bit number of sixteenths of a pixel, and SPIR-V's a float of
 * pixels. */
static spvb_id snapped_offset(hlsl_emitter *emitter, spvb_id offset)
{
    spvb_module *module = emitter->module;
    spvb_id float2 = spvb_type_vector(module, spvb_type_float(module, 32), 2);
    spvb_id width = spvb_hlsl_word(emitter, 4);
    spvb_id bits = spvb_op_bit_field_s_extract(module, spvb_type_of(module, offset), offset,
                                               spvb_hlsl_word(emitter, 0), width);
    spvb_id sixteenth = spvb_constant_float(module, float2, 1.0 / 16);

    return spvb_multiply(module, spvb_convert(module, float2, bits), sixteenth);
}

/* The place of a node that lies within one SPIR-V variable. */
static spvb_place place_of(hlsl_emitter *emitter, const stage_node *node)
{
    if (!node->outer) {
        spvb_place whole = spvb_hlsl_stage_place(emitter, node->variable);
        return spvb_hlsl_is_per_vertex(emitter, node->variable)
                   ? spvb_field(emitter->module, whole, 0)
                   : whole;
    }
    const hlsl_type *outer = node->outer->type;
    spvb_place place = place_of(emitter, node->outer);
    if (outer->kind == HLSL_TYPE_STRUCT) {
        return spvb_field(emitter->module, place,
                          spvb_hlsl_member_of_field(emitter, outer, node->index));
    }
    bool is_all = spvb_hlsl_is_numeric(outer) && spvb_hlsl_part_count(outer) == 1;
    return is_all ? place : spvb_field(emitter->module, place, node->index);
}

/* `node` is a scalar or a vector, and `where` is the sample or the offset. */
static spvb_id interpolate(hlsl_emitter *emitter, const hlsl_expression *call,
                           const stage_node *node, spvb_id where)
{
    spvb_module *module = emitter->module;
    spvb_id result = spvb_hlsl_emit_type(emitter, node->type);
    spvb_id input = spvb_address(module, place_of(emitter, node));

    switch (call->intrinsic->codes[1]) {
    case HLSL_EVALUATE_AT_SAMPLE:
        return spvb_op_glsl_interpolate_at_sample(module, result, input, where);
    case HLSL_EVALUATE_SNAPPED:
        return spvb_op_glsl_interpolate_at_offset(module, result, input, where);
    default:
        return spvb_op_glsl_interpolate_at_centroid(module, result, input);
    }
}

static bool is_aggregate(const hlsl_type *type)
{
    return type->kind == HLSL_TYPE_ARRAY || type->kind == HLSL_TYPE_STRUCT ||
           spvb_hlsl_is_full_matrix(type);
}

/* Evaluates the call on a node, vector by vector. `where` is the vertex, the sample or the
 * offset. */
static spvb_id evaluate_node(hlsl_emitter *emitter, const hlsl_expression *call,
                             const stage_node *node, spvb_id where)
{
    if (is_aggregate(node->type)) {
        uint32_t count = spvb_hlsl_part_count(node->type);
        spvb_id *parts = SPVB_NEW(&emitter->unit->arena, spvb_id, count + 1);
        for (uint32_t i = 0; i < count; i++) {
            parts[i] = evaluate_node(emitter, call, spvb_hlsl_node_part(emitter, node, i), where);
        }
        return spvb_hlsl_emit_whole(emitter, node->type, parts);
    }
    if (node->outer && !is_aggregate(node->outer->type)) {
        spvb_id vector = evaluate_node(emitter, call, node->outer, where);
        return spvb_hlsl_emit_part(emitter, node->outer->type, vector, node->index);
    }
    if (is_vertex_read(call)) {
        return spvb_hlsl_load(emitter, spvb_hlsl_node_reference(emitter, node, where));
    }
    if ((node->variable->qualifiers & HLSL_NOINTERPOLATION) ||
        !spvb_hlsl_can_interpolate(node->type)) {
        return spvb_hlsl_load(emitter, spvb_hlsl_node_reference(emitter, node, SPVB_NO_ID));
    }
    return interpolate(emitter, call, node, where);
}

static spvb_id evaluate_variable(hlsl_emitter *emitter, const hlsl_expression *call,
                                 const stage_node *node)
{
    spvb_id where = call->operand_count > 1 ? spvb_hlsl_emit_value(emitter, call->operands[1]) : 0;

    if (call->intrinsic->codes[1] == HLSL_EVALUATE_SNAPPED) {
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
    } else if (is_vertex_read(call) && !spvb_hlsl_is_per_vertex(emitter, variable)) {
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
    stage_sources sources = spvb_hlsl_current_entry(emitter)
                                ? spvb_hlsl_trace_to_parameters(emitter, input)
                                : (stage_sources){0};
    const stage_node *node = sources.count == 1 ? sources.items[0] : NULL;
    bool is_input = node && node->variable && node->variable->point == PIXEL_IN;

    return is_input && !node->parts ? place_of(emitter, node) : (spvb_place){0};
}

static spvb_id evaluate(hlsl_emitter *emitter, const hlsl_expression *call)
{
    const hlsl_expression *variable = traced_part_of(emitter, call->operands[0]);
    stage_sources sources = spvb_hlsl_trace_to_parameters(emitter, variable);

    if (!check_source(emitter, call, sources.count == 1 ? sources.items[0]->variable : NULL)) {
        return spvb_undefined(emitter->module, spvb_hlsl_emit_type(emitter, call->type));
    }
    spvb_id whole = evaluate_variable(emitter, call, sources.items[0]);
    return spvb_hlsl_load(emitter, pick(emitter, call->operands[0], variable, whole));
}

spvb_id spvb_hlsl_evaluate_attribute(intrinsic_call *call)
{
    return evaluate(call->emitter, call->expression);
}
