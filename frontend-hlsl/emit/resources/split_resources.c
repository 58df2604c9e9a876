/* Splits aggregates of resources into pieces, each a variable with its own binding.
 *
 * Vulkan has no struct of resources, so `Light lights[3]` with a texture field becomes three
 * variables: "lights[0].shadow" and so on. -fspv-flatten-resource-arrays splits bounded arrays of
 * resources too. The names and bindings are those that DXC gets from SPIRV-Tools' scalar
 * replacement of descriptors.
 *
 * A resource's index still counts through all the pieces, as if they were one array. Dividing it by
 * a piece's length gives the piece, and the remainder is the index within that. */
#include "frontend-hlsl/emit/resources/resources.h"

/* Whether an index is a constant, which goes to `number`. SPVB_NO_ID counts as 0. */
static bool read_index(hlsl_emitter *emitter, spvb_id index, uint32_t *number)
{
    uint64_t bits = 0;
    bool is_known = !index || spvb_hlsl_known_bits(emitter, index, &bits);

    *number = (uint32_t)bits;
    return is_known;
}

static spvb_id as_word(spvb_module *module, spvb_id value)
{
    return spvb_convert(module, spvb_type_uint(module, 32), value);
}

spvb_id spvb_hlsl_flat_index(hlsl_emitter *emitter, spvb_id outer, uint32_t length, spvb_id inner)
{
    spvb_module *module = emitter->module;
    uint32_t known_outer = 0;
    uint32_t known_inner = 0;
    bool is_outer_known = read_index(emitter, outer, &known_outer);

    if (read_index(emitter, inner, &known_inner) && is_outer_known) {
        return spvb_hlsl_word(emitter, known_outer * length + known_inner);
    }
    if (is_outer_known && !known_outer) {
        return inner;
    }
    outer = as_word(module, outer);
    outer = length == 1 ? outer : spvb_multiply(module, outer, spvb_hlsl_word(emitter, length));
    return inner ? spvb_add(module, outer, as_word(module, inner)) : outer;
}

/* The length of each piece if the pieces are arrays, or else 0. */
static uint32_t piece_length(const hlsl_emitter *emitter, const hlsl_descriptor *whole)
{
    bool is_flattened =
        emitter->unit->options.flattens_resource_arrays && whole->length != HLSL_UNBOUNDED;

    return is_flattened || whole->kind == HLSL_DESCRIBES_STRUCT ? 0 : whole->length;
}

/* Appends a piece's name, such as "lights[2].shadow", and returns the offset of its binding. */
static uint32_t name_piece(hlsl_emitter *emitter, const hlsl_descriptor *step, uint32_t piece,
                           spvb_text *name)
{
    spvb_arena *arena = &emitter->unit->arena;
    uint32_t count = piece_length(emitter, step) ? 1 : spvb_hlsl_bindings_for(step->length);
    uint32_t offset = step->parent ? name_piece(emitter, step->parent, piece / count, name) : 0;
    uint32_t element = piece % count;

    offset += step->offset + element * spvb_hlsl_contents_of(emitter, step->type, 0).bindings;
    if (step->name) {
        spvb_text_print(arena, name, step->parent ? ".%s" : "%s", step->name);
    }
    for (const hlsl_type *array = step->declaration->type;
         array->kind == HLSL_TYPE_ARRAY && !piece_length(emitter, step); array = array->element) {
        count /= array->length;
        spvb_text_print(arena, name, "[%u]", element / count);
        element %= count;
    }
    return offset;
}

hlsl_descriptor *spvb_hlsl_piece(hlsl_emitter *emitter, hlsl_descriptor *whole, uint32_t piece)
{
    uint64_t key = spvb_key_pair(whole->number, piece);
    hlsl_descriptor *descriptor = spvb_map_get_pointer(&emitter->resources->pieces, key);
    spvb_text name = {0};

    if (descriptor) {
        return descriptor;
    }
    descriptor = spvb_hlsl_new_descriptor(emitter, *whole);
    descriptor->offset = name_piece(emitter, whole, piece, &name);
    descriptor->name = spvb_text_string(&name);
    descriptor->length = piece_length(emitter, whole);
    descriptor->parent = NULL;
    descriptor->piece_count = 0;
    descriptor->whole = whole;
    descriptor->piece = piece;
    spvb_map_set_pointer(&emitter->unit->arena, &emitter->resources->pieces, key, descriptor);
    return descriptor;
}

bool spvb_hlsl_is_in_unknown_piece(hlsl_emitter *emitter, hlsl_resource resource)
{
    uint32_t known = 0;

    return resource.descriptor && resource.descriptor->piece_count > 1 &&
           !read_index(emitter, resource.index, &known);
}

spvb_id spvb_hlsl_piece_selector(hlsl_emitter *emitter, hlsl_resource resource)
{
    spvb_module *module = emitter->module;
    const hlsl_descriptor *whole = resource.descriptor;
    uint32_t length = piece_length(emitter, whole);

    if (whole->piece_count > SPVB_LIMIT_SWITCH_CASES) {
        spvb_hlsl_fatal(emitter->unit, spvb_hlsl_current_span(emitter->module),
                        "this chooses among %u variables for '%s', past the limit of %u",
                        whole->piece_count, whole->name, SPVB_LIMIT_SWITCH_CASES);
    }
    spvb_id index = as_word(module, resource.index);
    return length > 1 ? spvb_divide(module, index, spvb_hlsl_word(emitter, length)) : index;
}

hlsl_resource spvb_hlsl_piece_of(hlsl_emitter *emitter, hlsl_resource resource, uint32_t piece)
{
    spvb_module *module = emitter->module;
    hlsl_resource within = {.descriptor = spvb_hlsl_piece(emitter, resource.descriptor, piece)};
    uint32_t first = piece * within.descriptor->length;
    uint32_t known = 0;

    if (!first) {
        within.index = within.descriptor->length ? resource.index : SPVB_NO_ID;
    } else if (read_index(emitter, resource.index, &known)) {
        within.index = spvb_hlsl_word(emitter, known - first);
    } else {
        spvb_id start = spvb_hlsl_word(emitter, first);
        within.index = spvb_subtract(module, as_word(module, resource.index), start);
    }
    return within;
}

hlsl_resource spvb_hlsl_resolve_piece(hlsl_emitter *emitter, hlsl_resource resource)
{
    const hlsl_descriptor *whole = resource.descriptor;
    uint32_t index = 0;

    if (!whole->piece_count) {
        return resource;
    }
    bool is_known = whole->piece_count == 1 || read_index(emitter, resource.index, &index);
    uint32_t piece = index / spvb_hlsl_bindings_for(piece_length(emitter, whole));
    if (!is_known || piece >= whole->piece_count) {
        spvb_hlsl_fatal(emitter->unit, spvb_hlsl_current_span(emitter->module),
                        "this index of '%s' must be a constant within its array", whole->name);
    }
    return spvb_hlsl_piece_of(emitter, resource, piece);
}
