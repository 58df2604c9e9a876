/* Flattens a parameter or a result into stage variables: one for each field of a struct, at any
 * depth. */
#include "frontend-hlsl/emit/stages/stages.h"

#include <string.h>

/* What the parts of a value inherit from it. */
typedef struct surroundings {
    stage_point point;
    uint32_t vertices;
    uint32_t qualifiers;
    uint32_t element; /* The flat index within the arrays of structs around it. */
    /* The semantic of the outermost declaration that has one. It overrides those within, and its
     * index advances with each variable. */
    stage_semantic *semantic;
} surroundings;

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
        spvb_hlsl_advance_semantic(emitter->unit, around->semantic, 1);
    } else if (around->element && variable->semantic.text) {
        spvb_hlsl_advance_semantic(emitter->unit, &variable->semantic,
                                   around->element * spvb_hlsl_location_count(emitter, type));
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

static bool may_be_builtin(const char *semantic)
{
    return spvb_equals_ignoring_case("SV_", semantic, strlen("SV_")) &&
           !spvb_equals_ignoring_case("SV_Target", semantic, strlen("SV_Target"));
}

/* A struct is flattened. But as in DXC, an array of structs with a semantic stays one variable,
 * unless it is a system value or signatures are packed. */
static bool is_one_variable(const hlsl_emitter *emitter, const hlsl_variable *declaration,
                            const hlsl_type *type, surroundings around)
{
    if (spvb_hlsl_innermost(type)->kind != HLSL_TYPE_STRUCT) {
        return true;
    }
    const char *semantic =
        around.semantic ? around.semantic->text : spvb_hlsl_semantic_of(declaration).text;
    return type->kind == HLSL_TYPE_ARRAY && type->leaf_count && semantic &&
           !may_be_builtin(semantic) && !emitter->unit->options.packs_signatures &&
           !(around.point & (TASK_IN | TASK_OUT));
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

    around.qualifiers = spvb_hlsl_inherit_qualifiers(around.qualifiers, declaration);
    if (is_one_variable(emitter, declaration, type, around)) {
        node.variable = add_variable(emitter, declaration, type, &around);
        spvb_hlsl_split_stage_variable(emitter, &node);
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
               type->part_total > SPVB_LIMIT_HLSL_STAGE_SCALARS * 2) {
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
