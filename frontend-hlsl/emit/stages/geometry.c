/* Geometry shaders and their streams. */
#include "frontend-hlsl/emit/stages/stages.h"

enum {
    MOST_STREAMS = 4,
};

static const struct primitive {
    uint32_t qualifier;
    const char *name;
    uint32_t vertices;
    SpvExecutionMode mode;
} primitives[] = {
    {HLSL_POINT, "point", 1, SpvExecutionModeInputPoints},
    {HLSL_LINE, "line", 2, SpvExecutionModeInputLines},
    {HLSL_TRIANGLE, "triangle", 3, SpvExecutionModeTriangles},
    {HLSL_LINE_ADJACENT, "lineadj", 4, SpvExecutionModeInputLinesAdjacency},
    {HLSL_TRIANGLE_ADJACENT, "triangleadj", 6, SpvExecutionModeInputTrianglesAdjacency},
};

static const struct primitive *primitive_of(const hlsl_variable *parameter)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(primitives); i++) {
        if (parameter->qualifiers & primitives[i].qualifier) {
            return &primitives[i];
        }
    }
    return NULL;
}

/* The output topology of a stream type, or 0 for another type. */
static SpvExecutionMode topology_of(const hlsl_type *type)
{
    if (spvb_hlsl_is_object(type, HLSL_OBJECT_POINT_STREAM)) {
        return SpvExecutionModeOutputPoints;
    }
    if (spvb_hlsl_is_object(type, HLSL_OBJECT_LINE_STREAM)) {
        return SpvExecutionModeOutputLineStrip;
    }
    return spvb_hlsl_is_object(type, HLSL_OBJECT_TRIANGLE_STREAM)
               ? SpvExecutionModeOutputTriangleStrip
               : 0;
}

static const stage_node *describe_vertices(hlsl_emitter *emitter, const hlsl_variable *parameter,
                                           const struct primitive *primitive)
{
    const hlsl_type *type = parameter->type;

    if (primitive_of(parameter) != primitive) {
        spvb_hlsl_error(emitter->unit, parameter->span,
                        "an earlier parameter says that the input primitive is '%s'",
                        primitive->name);
    } else if (type->kind != HLSL_TYPE_ARRAY ||
               (type->length != primitive->vertices && type->element->leaf_count)) {
        spvb_hlsl_error(emitter->unit, parameter->span, "a '%s' parameter must be an array of %u",
                        primitive->name, primitive->vertices);
    } else {
        spvb_hlsl_set_mode(emitter, primitive->mode);
        return spvb_hlsl_describe_value(emitter, parameter, type->element, GEOMETRY_VERTEX_IN,
                                        type->length);
    }
    return NULL;
}

static stage_parameter describe_stream(hlsl_emitter *emitter, const hlsl_variable *parameter,
                                       SpvExecutionMode first_topology)
{
    hlsl_stage_state *stages = emitter->stages;
    SpvExecutionMode topology = topology_of(parameter->type);

    if (!(parameter->qualifiers & HLSL_OUT)) {
        spvb_hlsl_error(emitter->unit, parameter->span, "a stream must be an 'inout' parameter");
    } else if (stages->stream_count == MOST_STREAMS ||
               (stages->stream_count &&
                (topology != first_topology || topology != SpvExecutionModeOutputPoints))) {
        spvb_hlsl_error(emitter->unit, parameter->span,
                        "a geometry shader has one stream, or up to %u that are all PointStream",
                        MOST_STREAMS);
    }
    spvb_hlsl_set_mode(emitter, topology);
    const stage_node *output =
        spvb_hlsl_describe_value(emitter, parameter, parameter->type->element, GEOMETRY_OUT, 0);
    stages->stream_count++;
    /* A stream's value is an empty struct, so passing it on touches no output. */
    spvb_place value =
        spvb_local(emitter->module, NULL, spvb_hlsl_emit_type(emitter, parameter->type));
    return (stage_parameter){.output = output, .place = value, .is_direct = true};
}

static void emit_geometry_modes(hlsl_emitter *emitter)
{
    const hlsl_attribute *vertices = spvb_hlsl_required_attribute(
        emitter, HLSL_ATTRIBUTE_MAX_VERTEX_COUNT, "[maxvertexcount(3)]");
    const hlsl_attribute *instances = spvb_hlsl_find_attribute(
        emitter->entry_point->function->attributes, HLSL_ATTRIBUTE_INSTANCE);

    spvb_hlsl_set_mode_to(emitter, SpvExecutionModeOutputVertices,
                          spvb_hlsl_attribute_number(vertices, 0, 1));
    spvb_hlsl_set_mode_to(emitter, SpvExecutionModeInvocations,
                          spvb_hlsl_attribute_number(instances, 0, 1));
}

void spvb_hlsl_describe_geometry(hlsl_emitter *emitter)
{
    stage_signature *signature = &emitter->stages->entry;
    const hlsl_function *function = signature->function;
    const struct primitive *primitive = NULL;
    SpvExecutionMode topology = 0;

    emit_geometry_modes(emitter);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const hlsl_variable *parameter = function->parameters.items[i];
        if (topology_of(parameter->type)) {
            topology = topology ? topology : topology_of(parameter->type);
            signature->parameters[i] = describe_stream(emitter, parameter, topology);
        } else if (primitive_of(parameter)) {
            primitive = primitive ? primitive : primitive_of(parameter);
            signature->parameters[i].input = describe_vertices(emitter, parameter, primitive);
        } else {
            signature->parameters[i].input =
                spvb_hlsl_describe_input(emitter, parameter, GEOMETRY_IN);
        }
    }
    spvb_hlsl_describe_outputs(emitter, signature, NOWHERE, 0);
    if (!primitive) {
        spvb_hlsl_error(emitter->unit, function->span,
                        "a geometry shader needs its vertices, as in 'triangle Vertex input[3]'");
    }
    if (!topology) {
        spvb_hlsl_set_mode(emitter, SpvExecutionModeOutputPoints);
    }
}

/* The output node of a stream. Adds to `number` how many streams come before it. */
static const stage_node *find_stream(hlsl_emitter *emitter, const hlsl_expression *stream,
                                     uint32_t *number)
{
    const stage_signature *signature = &emitter->stages->entry;
    bool is_alone = emitter->stages->stream_count == 1;
    stage_sources sources =
        is_alone ? (stage_sources){0} : spvb_hlsl_trace_to_parameters(emitter, stream);

    for (uint32_t i = 0; i < signature->function->parameters.count; i++) {
        const stage_node *output = signature->parameters[i].output;
        if (signature->function->parameters.items[i]->type == stream->type &&
            (is_alone || (sources.count == 1 && sources.items[0] == output))) {
            return output;
        }
        *number += output != NULL;
    }
    spvb_hlsl_error(emitter->unit, stream->span, "this is not a stream of the entry point");
    return NULL;
}

void spvb_hlsl_find_streams(hlsl_emitter *emitter)
{
    hlsl_expression_list calls = spvb_hlsl_list_stage_calls(emitter);

    for (uint32_t i = 0; i < calls.count; i++) {
        spvb_hlsl_trace_to_parameters(emitter, calls.items[i]->operands[0]);
    }
}

spvb_id spvb_hlsl_emit_stream_method(hlsl_emitter *emitter, const hlsl_expression *call)
{
    const hlsl_entry_point *entry_point = spvb_hlsl_current_entry(emitter);
    bool appends = call->method->kind == HLSL_METHOD_EMIT_VERTEX;
    uint32_t number = 0;

    if (!entry_point || entry_point->stage != HLSL_STAGE_GEOMETRY) {
        spvb_hlsl_error(emitter->unit, call->span, "only geometry shaders can write to a stream");
        return SPVB_NO_ID;
    }
    const stage_node *output = find_stream(emitter, call->operands[0], &number);
    if (output && appends) {
        spvb_id vertex = spvb_hlsl_emit_value(emitter, call->operands[1]);
        spvb_hlsl_store(emitter, spvb_hlsl_node_reference(emitter, output, SPVB_NO_ID), vertex);
    }
    if (emitter->stages->stream_count > 1) {
        spvb_id stream = spvb_hlsl_word(emitter, number);
        return spvb_emit(emitter->module, appends ? SpvOpEmitStreamVertex : SpvOpEndStreamPrimitive,
                         SPVB_NO_ID, SPVB_NO_ID, &stream, 1);
    }
    return spvb_emit(emitter->module, appends ? SpvOpEmitVertex : SpvOpEndPrimitive, SPVB_NO_ID,
                     SPVB_NO_ID, NULL, 0);
}
