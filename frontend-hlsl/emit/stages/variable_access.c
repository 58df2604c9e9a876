/* References that read and write stage variables as the parameters that they stand for.
 *
 * The two may differ in type: a bool travels as a uint, `float2 d : SV_ClipDistance1` is a slice of
 * one shared array, and `uint2 id : SV_GroupID` is a part of a uint3. These accessors convert, and
 * apply the flags that change a built-in, such as -fvk-invert-y. */
#include "frontend-hlsl/emit/stages/stages.h"

/* A node for one vertex, or for all. */
typedef struct node_view {
    const stage_node *node;
    spvb_id vertex;
} node_view;

/* A stage variable or a part of one. Normally `place` has the shape of `type`. If it
 * `is_flattened`, `place` is an array or a vector of scalars, where those of `type` start at
 * `first`, plus `shift` unless that is SPVB_NO_ID. */
typedef struct io_part {
    const stage_variable *variable;
    const hlsl_type *type;
    spvb_place place;
    bool is_flattened;
    uint32_t first;
    spvb_id shift;
} io_part;

static io_part whole_variable(hlsl_emitter *emitter, const node_view *whole)
{
    stage_variable *variable = whole->node->variable;
    io_part found = {variable, variable->type, spvb_hlsl_stage_place(emitter, variable), false, 0,
                     0};
    stage_builtin builtin = variable->builtin;

    if (spvb_hlsl_is_per_vertex(emitter, variable)) {
        /* A plain read gets the provoking vertex. */
        found.place = spvb_index(emitter->module, found.place,
                                 whole->vertex ? whole->vertex : spvb_hlsl_word(emitter, 0));
    } else if (variable->is_builtin && builtin.name == SpvBuiltInPrimitiveIndicesNV) {
        found.shift = spvb_multiply(emitter->module, whole->vertex,
                                    spvb_hlsl_word(emitter, variable->type->leaf_count));
    } else if (variable->vertices) {
        found.place = spvb_index(emitter->module, found.place, whole->vertex);
    }
    if (variable->is_builtin && builtin.form != AS_SCALAR) {
        found.is_flattened = builtin.form == AS_ARRAY || found.type->kind != HLSL_TYPE_VECTOR ||
                             found.type->leaf_count != builtin.length;
        found.first = variable->first_scalar;
    }
    return found;
}

static spvb_id to_uint(hlsl_emitter *emitter, spvb_id index)
{
    return spvb_convert(emitter->module, spvb_type_uint(emitter->module, 32), index);
}

/* A part of `whole`. For a bit-field, that is its storage unit. */
static io_part part_of(hlsl_emitter *emitter, io_part whole, uint32_t field, spvb_id index)
{
    spvb_module *module = emitter->module;
    io_part part = whole;

    part.type = spvb_hlsl_part_type(emitter->program->types, whole.type, field);
    if (whole.type->kind == HLSL_TYPE_STRUCT) {
        part.type = spvb_hlsl_member_type(emitter, whole.type->fields.items[field]);
        part.place =
            spvb_field(module, whole.place, spvb_hlsl_member_of_field(emitter, whole.type, field));
    } else if (whole.is_flattened && index) {
        spvb_id stride = spvb_hlsl_word(emitter, part.type->leaf_count);
        spvb_id shift = spvb_multiply(module, to_uint(emitter, index), stride);
        part.shift = whole.shift ? spvb_add(module, whole.shift, shift) : shift;
    } else if (whole.is_flattened) {
        part.first += field * part.type->leaf_count;
    } else if (spvb_hlsl_part_count(whole.type) > 1 ||
               (!spvb_hlsl_is_numeric(whole.type) && !whole.variable->is_builtin)) {
        part.place =
            index ? spvb_index(module, whole.place, index) : spvb_field(module, whole.place, field);
    }
    return part;
}

static spvb_id scalar_index(hlsl_emitter *emitter, io_part scalar)
{
    spvb_id first = spvb_hlsl_word(emitter, scalar.first);

    if (!scalar.shift) {
        return first;
    }
    return scalar.first ? spvb_add(emitter->module, scalar.shift, first) : scalar.shift;
}

/* The place to load or store it with one instruction. No place if that takes one for each part. */
static spvb_place single_place(hlsl_emitter *emitter, io_part at)
{
    const hlsl_type *type = at.type;
    bool is_flat = spvb_hlsl_family(type) && !spvb_hlsl_is_full_matrix(type);

    if (at.is_flattened) {
        return is_flat && type->leaf_count == 1
                   ? spvb_index(emitter->module, at.place, scalar_index(emitter, at))
                   : (spvb_place){0};
    }
    if (is_flat) {
        return at.place;
    }
    spvb_id stored = spvb_place_type(emitter->module, at.place);
    return stored == spvb_hlsl_emit_type(emitter, type) ? at.place : (spvb_place){0};
}

static spvb_id converted(hlsl_emitter *emitter, spvb_id type, spvb_id value)
{
    return spvb_type_of(emitter->module, value) == type
               ? value
               : spvb_convert(emitter->module, type, value);
}

/* Applies -fvk-use-dx-position-w, and the flags that count from the base vertex or instance. */
static spvb_place adjusted(hlsl_emitter *emitter, SpvBuiltIn builtin, spvb_place place)
{
    spvb_module *module = emitter->module;
    const hlsl_options *options = &emitter->unit->options;

    if (builtin == SpvBuiltInFragCoord && options->has_directx_position_w) {
        spvb_id position = spvb_load(module, place);
        spvb_id one = spvb_constant_float(module, spvb_type_float(module, 32), 1);
        spvb_id w = spvb_divide(module, one, spvb_extract(module, position, 3));
        return spvb_temporary(module, spvb_insert(module, position, 3, w));
    }
    if ((builtin == SpvBuiltInVertexIndex && options->has_nonzero_base_vertex) ||
        (builtin == SpvBuiltInInstanceIndex && options->has_nonzero_base_instance)) {
        spvb_id index = spvb_load(module, place);
        spvb_place base =
            spvb_builtin(module, builtin == SpvBuiltInVertexIndex ? SpvBuiltInBaseVertex
                                                                  : SpvBuiltInBaseInstance);
        return spvb_temporary(module, spvb_subtract(module, index, spvb_load(module, base)));
    }
    return place;
}

static bool is_inverted(const hlsl_emitter *emitter, const stage_variable *variable)
{
    return emitter->unit->options.inverts_y && variable->is_builtin &&
           variable->builtin.name == SpvBuiltInPosition &&
           (variable->point & (VERTEX_OUT | DOMAIN_OUT | GEOMETRY_OUT | MESH_VERTEX_OUT));
}

/* A position, or one lane of it, with y negated. */
static spvb_id inverted(hlsl_emitter *emitter, io_part at, spvb_id value)
{
    spvb_module *module = emitter->module;

    if (!at.is_flattened) {
        return spvb_insert(module, value, 1, spvb_negate(module, spvb_extract(module, value, 1)));
    }
    if (!at.shift) {
        return at.first == 1 ? spvb_negate(module, value) : value;
    }
    spvb_id y = spvb_hlsl_word(emitter, 1);
    spvb_id is_y = spvb_equal(module, scalar_index(emitter, at), y);
    return spvb_select(module, is_y, spvb_negate(module, value), value);
}

static spvb_id load_io(hlsl_emitter *emitter, const void *state)
{
    const io_part *at = state;
    spvb_place place = single_place(emitter, *at);

    /* After an error there is no place either, even for a scalar. */
    if (place.handle || spvb_error(emitter->module) != SPVB_OK) {
        spvb_id value = spvb_load(emitter->module, place);
        value = is_inverted(emitter, at->variable) ? inverted(emitter, *at, value) : value;
        return converted(emitter, spvb_hlsl_emit_type(emitter, at->type), value);
    }
    uint32_t count = spvb_hlsl_part_count(at->type);
    spvb_id *parts = SPVB_NEW(&emitter->unit->arena, spvb_id, count);
    for (uint32_t i = 0; i < count; i++) {
        io_part part = part_of(emitter, *at, i, SPVB_NO_ID);
        parts[i] = load_io(emitter, &part);
    }
    return spvb_hlsl_emit_whole(emitter, at->type, parts);
}

static void store_io(hlsl_emitter *emitter, const void *state, spvb_id value)
{
    const io_part *at = state;
    spvb_place place = single_place(emitter, *at);

    if (place.handle) {
        value = converted(emitter, spvb_place_type(emitter->module, place), value);
        spvb_store(emitter->module, place,
                   is_inverted(emitter, at->variable) ? inverted(emitter, *at, value) : value);
        return;
    }
    for (uint32_t i = 0; i < spvb_hlsl_part_count(at->type); i++) {
        io_part part = part_of(emitter, *at, i, SPVB_NO_ID);
        store_io(emitter, &part, spvb_hlsl_emit_part(emitter, at->type, value, i));
    }
}

/* The bit-field within `unit`, if that part of `whole` is one. Otherwise `unit` itself. */
static hlsl_reference *part_in_unit(hlsl_emitter *emitter, const hlsl_type *whole, uint32_t part,
                                    hlsl_reference *unit)
{
    return whole->kind == HLSL_TYPE_STRUCT && whole->fields.items[part]->is_bit_field
               ? spvb_hlsl_reference_to_bits(emitter, whole, part, unit)
               : unit;
}

static hlsl_reference *step_in_io(hlsl_emitter *emitter, const void *state, uint32_t field,
                                  spvb_id index)
{
    static const hlsl_accessors accessors = {
        .step = step_in_io, .load = load_io, .store = store_io};
    io_part whole = *(const io_part *)state;
    io_part *part = HLSL_NEW(emitter->unit, io_part);

    /* Treats a position as flattened, so that each lane knows its index, and so whether it is y. */
    whole.is_flattened |= is_inverted(emitter, whole.variable);
    *part = part_of(emitter, whole, field, index);
    return part_in_unit(emitter, whole.type, field,
                        spvb_hlsl_reference_through(emitter, part->type, &accessors, part));
}

static io_part open_leaf(hlsl_emitter *emitter, const node_view *leaf)
{
    io_part whole = whole_variable(emitter, leaf);

    if (whole.variable->is_builtin) {
        whole.place = adjusted(emitter, whole.variable->builtin.name, whole.place);
    }
    return whole;
}

static hlsl_reference *step_in_leaf(hlsl_emitter *emitter, const void *state, uint32_t field,
                                    spvb_id index)
{
    io_part whole = open_leaf(emitter, state);

    return step_in_io(emitter, &whole, field, index);
}

static spvb_id load_leaf(hlsl_emitter *emitter, const void *state)
{
    io_part whole = open_leaf(emitter, state);

    return load_io(emitter, &whole);
}

static void store_leaf(hlsl_emitter *emitter, const void *state, spvb_id value)
{
    io_part whole = open_leaf(emitter, state);

    store_io(emitter, &whole, value);
}

static hlsl_reference *step_to_part(hlsl_emitter *emitter, const void *state, uint32_t field,
                                    spvb_id index)
{
    const node_view *whole = state;

    if (!index) {
        return part_in_unit(
            emitter, whole->node->type, field,
            spvb_hlsl_node_reference(emitter, &whole->node->parts[field], whole->vertex));
    }
    uint32_t count = spvb_hlsl_part_count(whole->node->type);
    hlsl_reference **elements = SPVB_NEW(&emitter->unit->arena, hlsl_reference *, count);
    for (uint32_t i = 0; i < count; i++) {
        elements[i] = step_to_part(emitter, whole, i, SPVB_NO_ID);
    }
    return spvb_hlsl_reference_among(emitter, elements, count, to_uint(emitter, index));
}

static hlsl_reference *step_to_vertex(hlsl_emitter *emitter, const void *state, uint32_t field,
                                      spvb_id index)
{
    const node_view *all = state;

    return spvb_hlsl_node_reference(
        emitter, all->node, index ? to_uint(emitter, index) : spvb_hlsl_word(emitter, field));
}

hlsl_reference *spvb_hlsl_node_reference(hlsl_emitter *emitter, const stage_node *node,
                                         spvb_id vertex)
{
    static const hlsl_accessors of_vertices = {.step = step_to_vertex};
    static const hlsl_accessors of_parts = {.step = step_to_part};
    static const hlsl_accessors of_leaf = {
        .step = step_in_leaf, .load = load_leaf, .store = store_leaf};

    if (node->outer) {
        return spvb_hlsl_step(emitter, spvb_hlsl_node_reference(emitter, node->outer, vertex),
                              node->index, SPVB_NO_ID);
    }
    node_view *state = HLSL_NEW(emitter->unit, node_view);
    *state = (node_view){node, vertex};
    if (node->vertices && !vertex) {
        const hlsl_type *all = spvb_hlsl_array_type(emitter->program->types, node->type,
                                                    node->vertices, node->type->span);
        return spvb_hlsl_reference_through(emitter, all, &of_vertices, state);
    }
    return spvb_hlsl_reference_through(
        emitter, node->type, node->variable && !node->parts ? &of_leaf : &of_parts, state);
}
