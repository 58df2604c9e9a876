/* Declares stage variables in the module, with DXC's names and decorations. */
#include "frontend-hlsl/emit/stages/stages.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

#include <string.h>

spvb_id spvb_hlsl_stage_type(hlsl_emitter *emitter, const hlsl_type *type)
{
    hlsl_types *types = emitter->program->types;

    /* SPIR-V has matrices of floats only. */
    if (type->kind == HLSL_TYPE_ARRAY ||
        (spvb_hlsl_is_full_matrix(type) && spvb_hlsl_family(type) != HLSL_FLOATING)) {
        spvb_id part = spvb_hlsl_stage_type(emitter, spvb_hlsl_part_type(types, type, 0));
        return spvb_type_array(emitter->module, part, spvb_hlsl_part_count(type));
    }
    if (type->scalar == HLSL_BOOL && spvb_hlsl_is_numeric(type)) {
        type = spvb_hlsl_with_scalar(types, type, HLSL_UINT);
    }
    return spvb_hlsl_emit_type(emitter, type);
}

static spvb_id builtin_type(hlsl_emitter *emitter, stage_builtin builtin)
{
    spvb_id scalar = spvb_hlsl_emit_type(
        emitter, spvb_hlsl_scalar_type(emitter->program->types, builtin.scalar));

    switch (builtin.form) {
    case AS_VECTOR:
        return spvb_type_vector(emitter->module, scalar, builtin.length);
    case AS_ARRAY:
        return spvb_type_array(emitter->module, scalar, builtin.length);
    default:
        return scalar;
    }
}

/* As in "in.var.TEXCOORD0". */
static void name_variable(hlsl_emitter *emitter, const stage_variable *variable, spvb_id id)
{
    const char *prefix = variable->point & OUTPUTS ? "out.var." : "in.var.";
    const char *name = variable->point & (TASK_IN | TASK_OUT) && variable->declaration->name
                           ? variable->declaration->name->text
                           : variable->semantic.text;
    spvb_text text = {0};

    if (name) {
        spvb_text_append(&emitter->unit->arena, &text, prefix, strlen(prefix));
        spvb_text_append(&emitter->unit->arena, &text, name, strlen(name));
        spvb_op_name(emitter->module, id, spvb_text_string(&text));
    }
}

static void decorate_if(hlsl_emitter *emitter, spvb_id id, SpvDecoration decoration, bool condition)
{
    if (condition) {
        spvb_decorate(emitter->module, id, decoration, 0);
    }
}

bool spvb_hlsl_can_interpolate(const hlsl_type *type)
{
    type = spvb_hlsl_innermost(type);
    return type->kind == HLSL_TYPE_STRUCT ||
           (spvb_hlsl_family(type) == HLSL_FLOATING && type->scalar != HLSL_DOUBLE);
}

static void decorate_interpolation(hlsl_emitter *emitter, const stage_variable *variable,
                                   spvb_id id)
{
    uint32_t qualifiers = variable->qualifiers;
    bool is_flat =
        (qualifiers & HLSL_NOINTERPOLATION) || !spvb_hlsl_can_interpolate(variable->type);

    if (!variable->is_builtin) {
        decorate_if(emitter, id, SpvDecorationFlat, is_flat);
        decorate_if(emitter, id, SpvDecorationNoPerspective,
                    !is_flat && (qualifiers & HLSL_NOPERSPECTIVE));
    }
    if (!is_flat && (!variable->is_builtin || variable->point == PIXEL_IN)) {
        decorate_if(emitter, id, SpvDecorationSample, qualifiers & HLSL_SAMPLE);
        decorate_if(emitter, id, SpvDecorationCentroid,
                    (qualifiers & (HLSL_CENTROID | HLSL_SAMPLE)) == HLSL_CENTROID);
    }
}

static void decorate_location(hlsl_emitter *emitter, const stage_variable *variable, spvb_id id)
{
    spvb_module *module = emitter->module;
    const hlsl_attribute *index =
        spvb_hlsl_find_attribute(variable->declaration->attributes, HLSL_ATTRIBUTE_INDEX);

    if (!spvb_hlsl_is_decorated_by_hand(variable)) {
        spvb_decorate(module, id, SpvDecorationLocation, variable->location);
    }
    if (variable->component) {
        spvb_decorate(module, id, SpvDecorationComponent, variable->component);
    }
    if (index) {
        spvb_decorate(module, id, SpvDecorationIndex, spvb_hlsl_attribute_number(index, 0, 0));
    }
    if (variable->point == GEOMETRY_OUT && emitter->stages->stream_count > 1) {
        spvb_decorate(module, id, SpvDecorationStream, variable->stream);
    }
    decorate_if(emitter, id, SpvDecorationPatch, variable->point & (PATCH_OUT | DOMAIN_IN));
    decorate_if(emitter, id, SpvDecorationPerVertexKHR, spvb_hlsl_is_per_vertex(emitter, variable));
    decorate_if(emitter, id, SpvDecorationRelaxedPrecision,
                spvb_hlsl_scalar_facts(spvb_hlsl_innermost(variable->type)->scalar)->is_relaxed);
}

static void decorate(hlsl_emitter *emitter, const stage_variable *variable, spvb_id id)
{
    if (variable->point & (TASK_IN | TASK_OUT)) {
        spvb_decorate(emitter->module, id, SpvDecorationPerTaskNV, 0);
        spvb_decorate(emitter->module, id, SpvDecorationOffset, variable->payload_offset);
        return;
    }
    if (!variable->is_builtin) {
        decorate_location(emitter, variable, id);
    }
    if (variable->point & (VERTEX_OUT | MESH_VERTEX_OUT | PIXEL_IN)) {
        decorate_interpolation(emitter, variable, id);
    }
    decorate_if(emitter, id, SpvDecorationPerPrimitiveEXT, variable->point == MESH_PRIMITIVE_OUT);
    if (emitter->unit->options.reflects && variable->semantic.text) {
        const uint32_t words[] = {id, SpvDecorationUserSemantic};
        const spvb_part parts[] = {{words, 2, NULL}, {NULL, 0, variable->semantic.text}};
        spvb_emit_parts(emitter->module, SpvOpDecorateString, SPVB_NO_ID, SPVB_NO_ID, parts, 2);
    }
}

spvb_place spvb_hlsl_stage_place(hlsl_emitter *emitter, stage_variable *variable)
{
    spvb_module *module = emitter->module;
    SpvStorageClass storage =
        variable->point & OUTPUTS ? SpvStorageClassOutput : SpvStorageClassInput;

    if (variable->place.handle) {
        return variable->place;
    }
    if (variable->whole) {
        variable->location = variable->whole->location + variable->location_in_whole;
        variable->component = variable->whole->component;
    }
    spvb_id type = variable->is_builtin ? builtin_type(emitter, variable->builtin)
                                        : spvb_hlsl_stage_type(emitter, variable->type);
    uint32_t vertices = spvb_hlsl_is_per_vertex(emitter, variable) ? 3 : variable->vertices;
    if (vertices) {
        type = spvb_type_array(module, type, vertices);
    }
    if (variable->is_builtin) {
        variable->place = spvb_builtin_as(module, variable->builtin.name, storage, type);
    } else {
        variable->place = spvb_variable(module, NULL, storage, type, SPVB_NO_ID);
        name_variable(emitter, variable, spvb_address(module, variable->place));
    }
    decorate(emitter, variable, spvb_address(module, variable->place));
    spvb_hlsl_apply_attributes(emitter, variable->declaration->attributes,
                               spvb_address(module, variable->place));
    if (variable->mode) {
        spvb_hlsl_set_mode(emitter, variable->mode);
    }
    return variable->place;
}

/* Whether declaring it changes how often the pixel shader runs, even if it is never read. */
static bool sets_shading_rate(const stage_variable *variable)
{
    return variable->point == PIXEL_IN &&
           ((variable->qualifiers & HLSL_SAMPLE) || variable->builtin.name == SpvBuiltInSampleId ||
            variable->builtin.name == SpvBuiltInShadingRateKHR);
}

/* Postprocess builds the interface from the variables that code mentions, so this mentions the
 * variable, by a copy of its pointer. */
static void keep(hlsl_emitter *emitter, stage_variable *variable)
{
    spvb_module *module = emitter->module;

    for (variable = variable->next_piece ? variable->next_piece : variable; variable;
         variable = variable->next_piece) {
        spvb_id pointer = spvb_address(module, spvb_hlsl_stage_place(emitter, variable));
        spvb_op_copy_object(module, spvb_type_of(module, pointer), pointer);
    }
}

void spvb_hlsl_keep_interface(hlsl_emitter *emitter)
{
    const stage_variables *all = &emitter->stages->variables;

    for (uint32_t i = 0; i < all->count; i++) {
        stage_variable *variable = all->items[i];
        /* The next stage may declare what these never write. Other outputs are always written. */
        bool may_be_unwritten =
            variable->point & (GEOMETRY_OUT | MESH_VERTEX_OUT | MESH_PRIMITIVE_OUT);
        if (emitter->unit->options.preserves_interface || sets_shading_rate(variable) ||
            (may_be_unwritten && !variable->is_builtin)) {
            keep(emitter, variable);
        }
    }
}
