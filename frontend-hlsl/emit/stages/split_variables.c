/* Splits a stage variable that cannot be declared as one into pieces. They take the locations that
 * the whole would. There are three cases:
 *
 * - Under -pack-optimized, an array or a matrix has a piece for each element or row, as in DXC.
 * - An array of structs that holds a bool has a piece for each field of each element, since a stage
 *   variable cannot hold a bool.
 * - So has an array of structs between two stages if only some of its fields are flat, as integers
 *   are, or only some `noperspective`. Mesa interpolates a whole variable in one way, whatever
 *   decorates its members, so an integer beside a float would arrive as 0. */
#include "frontend-hlsl/emit/stages/stages.h"

/* A summary of a struct's numeric fields, at any depth. */
typedef struct field_summary {
    /* The interpolation qualifiers that all fields have, and that any has. */
    uint32_t in_all;
    uint32_t in_any;
    bool has_float;
    bool has_integer; /* Or a double, which is flat too. */
    bool has_bool;
} field_summary;

static void summarize_fields(const hlsl_type *type, uint32_t qualifiers, field_summary *found)
{
    for (uint32_t i = 0; i < type->fields.count; i++) {
        const hlsl_variable *field = type->fields.items[i];
        const hlsl_type *held = spvb_hlsl_innermost(field->type);
        uint32_t own = spvb_hlsl_inherit_qualifiers(qualifiers, field);
        if (held->kind == HLSL_TYPE_STRUCT) {
            summarize_fields(held, own, found);
            continue;
        }
        bool is_float = spvb_hlsl_can_interpolate(held);
        own = is_float ? own & INTERPOLATION : HLSL_NOINTERPOLATION;
        found->in_all &= own;
        found->in_any |= own;
        found->has_float |= is_float;
        found->has_integer |= !is_float;
        found->has_bool |= held->scalar == HLSL_BOOL && !field->is_bit_field;
    }
}

typedef struct splitter {
    hlsl_emitter *emitter;
    stage_variable *whole;
    stage_variable **link; /* The end of the list of pieces. */
    uint32_t location;
    stage_semantic semantic; /* Of the next piece. Rows share one, as in DXC. */
} splitter;

static bool is_too_large(const hlsl_emitter *emitter, const hlsl_type *type)
{
    return emitter->unit->options.packs_signatures
               ? type->kind == HLSL_TYPE_ARRAY || spvb_hlsl_is_full_matrix(type)
               : spvb_hlsl_innermost(type)->kind == HLSL_TYPE_STRUCT;
}

static stage_variable *add_piece(splitter *state, const hlsl_type *type, uint32_t qualifiers)
{
    stage_variable *piece =
        spvb_arena_copy(&state->emitter->unit->arena, state->whole, 1, sizeof *piece);

    piece->type = type;
    piece->qualifiers = qualifiers;
    piece->semantic = state->semantic;
    piece->whole = state->whole;
    piece->location_in_whole = state->location;
    piece->next_piece = NULL;
    state->location += spvb_hlsl_location_count(state->emitter, type);
    if (!state->emitter->unit->options.packs_signatures && state->semantic.text) {
        spvb_hlsl_advance_semantic(state->emitter->unit, &state->semantic, 1);
    }
    *state->link = piece;
    state->link = &piece->next_piece;
    return piece;
}

static stage_node split(splitter *state, const hlsl_type *type, uint32_t qualifiers)
{
    hlsl_emitter *emitter = state->emitter;
    stage_node node = {.type = type, .variable = state->whole, .vertices = state->whole->vertices};

    if (!is_too_large(emitter, type)) {
        node.variable = add_piece(state, type, qualifiers);
        return node;
    }
    node.parts = SPVB_NEW(&emitter->unit->arena, stage_node, spvb_hlsl_part_count(type));
    node.has_struct_array = spvb_hlsl_innermost(type)->kind == HLSL_TYPE_STRUCT;
    for (uint32_t i = 0; i < spvb_hlsl_part_count(type); i++) {
        if (type->kind != HLSL_TYPE_STRUCT) {
            node.parts[i] =
                split(state, spvb_hlsl_part_type(emitter->program->types, type, i), qualifiers);
        } else if (spvb_hlsl_starts_member(emitter, type, i)) {
            const hlsl_variable *field = type->fields.items[i];
            node.parts[i] = split(state, spvb_hlsl_member_type(emitter, field),
                                  spvb_hlsl_inherit_qualifiers(qualifiers, field));
        } else {
            node.parts[i] = node.parts[i - 1];
        }
    }
    return node;
}

/* Returns whether an array of structs can stay one variable. If so, it gets the interpolation that
 * its fields share. */
static bool unite_fields(hlsl_emitter *emitter, stage_variable *variable)
{
    field_summary found = {.in_all = INTERPOLATION};

    summarize_fields(spvb_hlsl_innermost(variable->type), variable->qualifiers, &found);
    uint32_t differing = found.in_any & ~found.in_all;
    /* Integers beside floats count even if all are flat, since the other stage may not say so. */
    bool is_mixed = (found.has_float && found.has_integer) ||
                    (differing & (HLSL_NOINTERPOLATION | HLSL_NOPERSPECTIVE));
    if (found.has_bool || (is_mixed && !(variable->point & (VERTEX_IN | PIXEL_OUT)))) {
        return false;
    }
    if (variable->point == PIXEL_IN && (differing & (HLSL_CENTROID | HLSL_SAMPLE))) {
        spvb_hlsl_group_warning(
            emitter->unit, "vk-ignored-features", variable->declaration->span,
            "in an array of structs, 'centroid' and 'sample' are ignored unless "
            "every field has them");
    }
    variable->qualifiers = (variable->qualifiers & ~(uint32_t)INTERPOLATION) | found.in_all;
    return true;
}

void spvb_hlsl_split_stage_variable(hlsl_emitter *emitter, stage_node *node)
{
    stage_variable *whole = node->variable;

    if (whole->is_builtin || (whole->point & (TASK_IN | TASK_OUT)) ||
        !is_too_large(emitter, whole->type)) {
        return;
    }
    bool stays_whole = !emitter->unit->options.packs_signatures && unite_fields(emitter, whole);
    if (!stays_whole && !spvb_hlsl_is_decorated_by_hand(whole)) {
        splitter state = {emitter, whole, &whole->next_piece, 0, whole->semantic};
        *node = split(&state, whole->type, whole->qualifiers);
    }
}
