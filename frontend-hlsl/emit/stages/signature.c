/* Takes a parameter or a result apart into stage variables. */
#include "frontend-hlsl/emit/stages/stages.h"

enum {
    INTERPOLATED = HLSL_LINEAR | HLSL_CENTROID | HLSL_NOPERSPECTIVE | HLSL_SAMPLE,
};

/* What the parts of a value take over from it. */
typedef struct surroundings {
    stage_point point;
    uint32_t vertices;
    uint32_t qualifiers;
    uint32_t element; /* Counts the elements of the arrays of structs around. */
    /* That of the outermost declaration with one. It numbers all that is within. */
    stage_semantic *semantic;
} surroundings;

static void advance(hlsl_unit *unit, stage_semantic *semantic, uint32_t steps)
{
    semantic->index += steps;
    semantic->text = spvb_hlsl_format(unit, "%.*s%u", (int)semantic->name_length, semantic->text,
                                      semantic->index);
}

static void check_interpolation(hlsl_emitter *emitter, const stage_variable *variable)
{
    const hlsl_type *numbers = spvb_hlsl_innermost(variable->type);

    if ((variable->declaration->qualifiers & HLSL_NOINTERPOLATION) &&
        (variable->declaration->qualifiers & INTERPOLATED)) {
        spvb_hlsl_error(emitter->unit, variable->declaration->span,
                        "'nointerpolation' cannot stand with another interpolation modifier");
    } else if (variable->point == PIXEL_IN && (variable->qualifiers & INTERPOLATED) &&
               spvb_hlsl_family(numbers) != HLSL_FLOATING && numbers->kind != HLSL_TYPE_STRUCT) {
        spvb_hlsl_error(emitter->unit, variable->declaration->span,
                        "an input of type '%s' cannot be interpolated; use 'nointerpolation'",
                        spvb_hlsl_type_name(emitter->unit, variable->type));
    } else if (variable->is_builtin && variable->builtin.name == SpvBuiltInBaryCoordKHR &&
               (variable->declaration->qualifiers & HLSL_NOINTERPOLATION)) {
        spvb_hlsl_error(emitter->unit, variable->declaration->span,
                        "barycentric coordinates cannot be 'nointerpolation'");
    }
}

static stage_variable *add_variable(hlsl_emitter *emitter, const hlsl_variable *declaration,
                                    const hlsl_type *type, const surroundings *around)
{
    stage_variable *variable = HLSL_NEW(emitter->unit, stage_variable);

    *variable = (stage_variable){.declaration = declaration,
                                 .type = type,
                                 .point = around->point,
                                 .qualifiers = around->qualifiers,
                                 .vertices = around->vertices,
                                 .stream = emitter->stages->stream_count,
                                 .semantic = spvb_hlsl_semantic_of(declaration)};
    if (around->semantic) {
        variable->semantic = *around->semantic;
        advance(emitter->unit, around->semantic, 1);
    } else if (around->element && variable->semantic.text) {
        advance(emitter->unit, &variable->semantic,
                around->element * spvb_hlsl_location_count(type));
    }
    SPVB_PUSH(&emitter->unit->arena, &emitter->stages->variables, variable);
    if (!(around->point & (TASK_IN | TASK_OUT))) {
        spvb_hlsl_classify_variable(emitter, variable);
        check_interpolation(emitter, variable);
    }
    return variable;
}

static void warn_of_lost_location(hlsl_emitter *emitter, const hlsl_variable *declaration,
                                  const hlsl_type *type)
{
    const hlsl_attribute *location =
        spvb_hlsl_find_attribute(declaration->attributes, HLSL_ATTRIBUTE_LOCATION);

    if (location && type == declaration->type) {
        spvb_hlsl_group_warning(emitter->unit, "vk-ignored-features", location->span,
                                "the location of a struct is ignored; give one to each field");
    }
}

/* `last` is the row before, or the whole. Returns the last of the new rows. */
static stage_variable *split_into_rows(hlsl_emitter *emitter, stage_node *node,
                                       stage_variable *last)
{
    const hlsl_type *type = node->type;

    if (type->kind != HLSL_TYPE_ARRAY && !spvb_hlsl_is_full_matrix(type)) {
        stage_variable *row = spvb_arena_copy(&emitter->unit->arena, last, 1, sizeof *last);
        row->type = type;
        row->whole = last->whole ? last->whole : last;
        row->offset = last->whole ? last->offset + spvb_hlsl_location_count(type) : 0;
        node->variable = row;
        return last->next_row = row;
    }
    uint32_t count = spvb_hlsl_part_count(type);
    node->parts = SPVB_NEW(&emitter->unit->arena, stage_node, count);
    for (uint32_t i = 0; i < count; i++) {
        node->parts[i] = (stage_node){.type = spvb_hlsl_part_type(emitter->program->types, type, i),
                                      .vertices = node->vertices};
        last = split_into_rows(emitter, &node->parts[i], last);
    }
    return last;
}

static bool has_rows(const hlsl_emitter *emitter, const stage_variable *variable)
{
    return emitter->unit->options.packs_signatures && !variable->is_builtin &&
           !(variable->point & (TASK_IN | TASK_OUT)) && !spvb_hlsl_is_decorated_by_hand(variable) &&
           (variable->type->kind == HLSL_TYPE_ARRAY || spvb_hlsl_is_full_matrix(variable->type));
}

/* Whether its fields need no conversion to be in a stage variable, and with `only_floats`, whether
 * they need no decoration either. */
static bool is_plain(const hlsl_type *type, bool only_floats)
{
    type = spvb_hlsl_innermost(type);
    if (type->kind != HLSL_TYPE_STRUCT) {
        bool is_float = spvb_hlsl_family(type) == HLSL_FLOATING;
        return only_floats
                   ? is_float && type->scalar != HLSL_DOUBLE
                   : is_float || (type->scalar != HLSL_BOOL && !spvb_hlsl_is_full_matrix(type));
    }
    bool are_all = type->fields.count;
    for (uint32_t i = 0; are_all && i < type->fields.count; i++) {
        const hlsl_variable *field = type->fields.items[i];
        bool is_qualified = field->qualifiers & (INTERPOLATED | HLSL_NOINTERPOLATION);
        are_all = !field->attributes && !field->is_bit_field && !(only_floats && is_qualified) &&
                  is_plain(field->type, only_floats);
    }
    return are_all;
}

/* DXC makes one variable of an array of structs that has a semantic. So do we, unless its fields
 * differ in how they are interpolated, or drivers expect no struct there. Both forms have the same
 * locations. */
static bool is_one_variable(const hlsl_emitter *emitter, const hlsl_variable *declaration,
                            const hlsl_type *type, surroundings around)
{
    bool has_location = spvb_hlsl_find_attribute(declaration->attributes, HLSL_ATTRIBUTE_LOCATION);

    if (spvb_hlsl_innermost(type)->kind != HLSL_TYPE_STRUCT) {
        return true;
    }
    if (type->kind != HLSL_TYPE_ARRAY || (!around.semantic && !declaration->annotations.semantic) ||
        emitter->unit->options.packs_signatures || (around.point & (TASK_IN | TASK_OUT))) {
        return false;
    }
    return (has_location || !(around.point & (VERTEX_IN | PIXEL_OUT))) &&
           is_plain(type, !has_location);
}

static stage_node describe(hlsl_emitter *emitter, const hlsl_variable *declaration,
                           const hlsl_type *type, surroundings around);

static void describe_parts(hlsl_emitter *emitter, stage_node *node,
                           const hlsl_variable *declaration, surroundings around)
{
    const hlsl_type *type = node->type;
    uint32_t count = spvb_hlsl_part_count(type);
    uint32_t first_element = around.element * count;

    node->parts = SPVB_NEW(&emitter->unit->arena, stage_node, count);
    node->has_struct_array = type->kind == HLSL_TYPE_ARRAY;
    for (uint32_t i = 0; i < count; i++) {
        if (type->kind == HLSL_TYPE_ARRAY) {
            around.element = first_element + i;
            node->parts[i] = describe(emitter, declaration, type->element, around);
        } else if (spvb_hlsl_starts_member(emitter, type, i)) {
            const hlsl_variable *field = type->fields.items[i];
            node->parts[i] =
                describe(emitter, field, spvb_hlsl_member_type(emitter, field), around);
        } else {
            node->parts[i] = node->parts[i - 1];
        }
        node->has_struct_array |= node->parts[i].has_struct_array;
    }
}

static stage_node describe(hlsl_emitter *emitter, const hlsl_variable *declaration,
                           const hlsl_type *type, surroundings around)
{
    stage_node node = {.type = type, .vertices = around.vertices};
    stage_semantic semantic = spvb_hlsl_semantic_of(declaration);

    /* The innermost declaration that says how to interpolate decides. */
    if (declaration->qualifiers & (INTERPOLATED | HLSL_NOINTERPOLATION)) {
        around.qualifiers &= ~(uint32_t)(INTERPOLATED | HLSL_NOINTERPOLATION);
    }
    around.qualifiers |= declaration->qualifiers;
    if (is_one_variable(emitter, declaration, type, around)) {
        node.variable = add_variable(emitter, declaration, type, &around);
        if (has_rows(emitter, node.variable)) {
            split_into_rows(emitter, &node, node.variable);
        }
        return node;
    }
    warn_of_lost_location(emitter, declaration, type);
    if (!around.semantic && semantic.text) {
        around.semantic = &semantic;
    }
    spvb_hlsl_descend(emitter->unit, declaration->span);
    describe_parts(emitter, &node, declaration, around);
    spvb_hlsl_ascend(emitter->unit);
    return node;
}

static bool check_type(hlsl_emitter *emitter, const hlsl_variable *declaration,
                       const hlsl_type *type, stage_point point)
{
    hlsl_unit *unit = emitter->unit;
    hlsl_span span = declaration->span;

    if (point == NOWHERE) {
        spvb_hlsl_error(unit, span, "this %s shader cannot have such an output",
                        spvb_hlsl_stage_name(emitter->entry_point->stage));
    } else if (type->has_objects && (declaration->qualifiers & HLSL_UNIFORM)) {
        spvb_hlsl_not_implemented(unit, span, "a uniform parameter such as this; use a global");
    } else if (type->has_objects || type->has_vulkan_types || type->kind == HLSL_TYPE_STRING ||
               spvb_hlsl_is_unbounded(type)) {
        spvb_hlsl_error(unit, span, "'%s' cannot be an input or an output of this %s shader",
                        spvb_hlsl_type_name(unit, type),
                        spvb_hlsl_stage_name(emitter->entry_point->stage));
    } else if (type->leaf_count > SPVB_LIMIT_HLSL_STAGE_SCALARS ||
               type->weight > SPVB_LIMIT_HLSL_STAGE_SCALARS * 2) {
        spvb_hlsl_error(unit, span, "this input or output is past the limit of %u scalars",
                        SPVB_LIMIT_HLSL_STAGE_SCALARS);
    } else {
        return true;
    }
    return false;
}

const stage_node *spvb_hlsl_describe_value(hlsl_emitter *emitter, const hlsl_variable *declaration,
                                           const hlsl_type *type, stage_point point,
                                           uint32_t vertices)
{
    stage_node *node = HLSL_NEW(emitter->unit, stage_node);

    node->type = type;
    if (check_type(emitter, declaration, type, point)) {
        *node = describe(emitter, declaration, type,
                         (surroundings){.point = point, .vertices = vertices});
    }
    return node;
}
