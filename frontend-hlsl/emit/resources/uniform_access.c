/* References to uniform globals and to the contents of buffers, and the descriptor that an
 * expression names. */
#include "frontend-hlsl/emit/resources/resources.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

/* A part of a uniform. Its data is in a block, and its resources have descriptors of their own. */
typedef struct uniform_part {
    const hlsl_type *type;
    uint32_t qualifiers;
    /* If not NULL, the data is `member` of this block, which may not be declared yet. */
    hlsl_descriptor *block;
    uint32_t member;
    spvb_place data;
    spvb_layout layout;
    hlsl_resource resources; /* Its index is flattened over the arrays of structs so far. */
} uniform_part;

static hlsl_reference *refer(hlsl_emitter *emitter, uniform_part part);

static spvb_place data_of(hlsl_emitter *emitter, const uniform_part *part)
{
    return part->block
               ? spvb_field(emitter->module, spvb_hlsl_declare_descriptor(emitter, part->block),
                            part->member)
               : part->data;
}

static hlsl_reference *step(hlsl_emitter *emitter, const void *state, uint32_t field, spvb_id index)
{
    const uniform_part *whole = state;
    const hlsl_type *type = whole->type;
    uniform_part part = *whole;

    part.type = spvb_hlsl_part_type(emitter->program->types, type, field);
    if (type->kind == HLSL_TYPE_STRUCT) {
        part.qualifiers = type->fields.items[field]->qualifiers;
        part.resources.descriptor =
            whole->resources.descriptor ? whole->resources.descriptor->fields[field] : NULL;
    } else {
        index = index ? index : spvb_hlsl_word(emitter, field);
    }
    if (type->kind == HLSL_TYPE_ARRAY && part.resources.descriptor) {
        part.resources.index =
            spvb_hlsl_flat_index(emitter, whole->resources.index, type->length, index);
    }
    if (spvb_hlsl_contents_of(emitter, part.type, 0).has_data) {
        bool is_array = type->kind == HLSL_TYPE_ARRAY;
        uint32_t member = is_array ? 0 : spvb_hlsl_contents_of(emitter, type, 0).members[field];
        spvb_place data = data_of(emitter, whole);
        part.block = NULL;
        part.data = is_array ? spvb_index(emitter->module, data, index)
                             : spvb_field(emitter->module, data, member);
    }
    if (type->kind == HLSL_TYPE_STRUCT && type->fields.items[field]->is_bit_field) {
        return spvb_hlsl_reference_to_field(emitter, type, field, part.data);
    }
    return refer(emitter, part);
}

static hlsl_reference *refer(hlsl_emitter *emitter, uniform_part part)
{
    static const hlsl_accessors accessors = {.step = step};
    hlsl_contents contents = spvb_hlsl_contents_of(emitter, part.type, part.qualifiers);

    if (spvb_hlsl_is_resource(spvb_hlsl_innermost(part.type))) {
        uint32_t length = spvb_hlsl_flat_length(part.type);
        if (part.resources.index && length) {
            part.resources.index =
                spvb_hlsl_flat_index(emitter, part.resources.index, length, SPVB_NO_ID);
        }
        return spvb_hlsl_reference_to_resource(emitter, part.type, part.resources);
    }
    if (!spvb_hlsl_is_reshaped(contents, part.layout)) {
        return spvb_hlsl_reference_to(emitter, part.type, data_of(emitter, &part));
    }
    if (part.type->kind == HLSL_TYPE_MATRIX) {
        return spvb_hlsl_reference_to(emitter, part.type,
                                      spvb_field(emitter->module, data_of(emitter, &part), 0));
    }
    return spvb_hlsl_reference_through(
        emitter, part.type, &accessors,
        spvb_arena_copy(&emitter->unit->arena, &part, 1, sizeof part));
}

static spvb_id declare_spec_constant(hlsl_emitter *emitter, const hlsl_variable *variable,
                                     const hlsl_attribute *attribute)
{
    spvb_module *module = emitter->module;
    spvb_id type = spvb_hlsl_emit_type(emitter, variable->type);
    const hlsl_number *value = spvb_hlsl_known_value(variable->initializer);
    spvb_id fallback = spvb_hlsl_family(variable->type) == HLSL_FLOATING
                           ? spvb_constant_float(module, type, value->real)
                           : spvb_constant_uint(module, type, value->bits);
    spvb_id constant =
        spvb_spec_constant(module, spvb_hlsl_attribute_number(attribute, 0, 0), fallback);

    spvb_name(module, constant, variable->name->text);
    spvb_hlsl_apply_attributes(emitter, variable->attributes, constant);
    return constant;
}

hlsl_reference *spvb_hlsl_uniform_reference(hlsl_emitter *emitter, const hlsl_variable *variable)
{
    hlsl_uniform *uniform = spvb_map_get_pointer(&emitter->resources->uniforms, variable->number);
    const hlsl_attribute *constant_id =
        spvb_hlsl_find_attribute(variable->attributes, HLSL_ATTRIBUTE_CONSTANT_ID);
    hlsl_descriptor *block = uniform->block;
    uniform_part part = {.type = variable->type,
                         .qualifiers = variable->qualifiers,
                         .block = block,
                         .member = uniform->member,
                         .layout = block ? block->layout : SPVB_LAYOUT_STD140,
                         .resources = {.descriptor = uniform->resources}};

    if (constant_id) {
        if (!uniform->spec_constant) {
            uniform->spec_constant = declare_spec_constant(emitter, variable, constant_id);
        }
        part.data = spvb_temporary(emitter->module, uniform->spec_constant);
    } else if (block && block->kind != HLSL_DESCRIBES_MEMBERS) {
        part.block = NULL;
        part.data = spvb_hlsl_declare_descriptor(emitter, block);
    }
    return refer(emitter, part);
}

hlsl_reference *spvb_hlsl_buffer_reference(hlsl_emitter *emitter, hlsl_resource resource,
                                           spvb_id index)
{
    spvb_module *module = emitter->module;
    hlsl_descriptor buffer =
        resource.descriptor
            ? *resource.descriptor
            : spvb_hlsl_usual_descriptor(emitter, spvb_hlsl_innermost(resource.type),
                                         spvb_hlsl_current_span(module));
    spvb_place block = spvb_hlsl_resource_place(emitter, resource);
    uint64_t known = 0;

    /* `buffer[-1]` is out of bounds only if it is executed, but the validator refuses the constant.
     * A copy hides it. */
    if (index && spvb_hlsl_known_bits(emitter, index, &known) && known >= INT32_MAX) {
        index = spvb_op_copy_object(module, spvb_type_of(module, index), index);
    }
    if (index) {
        return spvb_hlsl_reference_to(emitter, buffer.type->element,
                                      spvb_index(module, spvb_field(module, block, 0), index));
    }
    return refer(
        emitter,
        (uniform_part){.type = buffer.type->element, .data = block, .layout = buffer.layout});
}

const hlsl_type *spvb_hlsl_wide_view_type(hlsl_emitter *emitter)
{
    hlsl_types *types = emitter->program->types;
    hlsl_argument word = {.of.type = spvb_hlsl_scalar_type(types, HLSL_UINT64)};
    const hlsl_object *structured =
        spvb_hlsl_find_object("", spvb_hlsl_name(emitter->unit, "RWStructuredBuffer"));

    return spvb_hlsl_object_type(types, structured, word.of.type, (hlsl_arguments){&word, 1, 1});
}

hlsl_descriptor *spvb_hlsl_wide_view_of(hlsl_emitter *emitter, hlsl_descriptor *bytes)
{
    spvb_module *module = emitter->module;

    if (bytes->wide_view) {
        return bytes->wide_view;
    }
    hlsl_descriptor *view = bytes->wide_view = spvb_hlsl_new_descriptor(emitter, *bytes);
    view->type = spvb_hlsl_wide_view_type(emitter);
    view->name = spvb_hlsl_concatenate(emitter, bytes->name, ".64");
    view->place = (spvb_place){0};
    view->qualifiers |= bytes->type->object->flags & HLSL_OBJECT_IS_ORDERED ? HLSL_COHERENT : 0;
    spvb_decorate(module, spvb_address(module, spvb_hlsl_declare_descriptor(emitter, bytes)),
                  SpvDecorationAliased, 0);
    spvb_decorate(module, spvb_address(module, spvb_hlsl_declare_descriptor(emitter, view)),
                  SpvDecorationAliased, 0);
    return view;
}

/* A descriptor heap has one unbounded array for each resource type that is taken from it, all at
 * the same binding. */
static hlsl_descriptor *view_of_heap(hlsl_emitter *emitter, const hlsl_expression *element,
                                     hlsl_heap heap)
{
    static const char *const names[] = {"ResourceDescriptorHeap", "SamplerDescriptorHeap"};
    hlsl_resource_state *state = emitter->resources;
    const hlsl_type *type = element->type;
    uint64_t key = spvb_key_pair(heap, type->number);
    hlsl_descriptor *view = spvb_map_get_pointer(&state->heap_views, key);

    if (view) {
        return view;
    }
    view =
        spvb_hlsl_new_descriptor(emitter, spvb_hlsl_usual_descriptor(emitter, type, element->span));
    view->name = names[heap];
    view->qualifiers |=
        spvb_map_get(&emitter->program->coherent_types, type->number) ? HLSL_COHERENT : 0;
    view->length = HLSL_UNBOUNDED;
    view->range = &state->heaps[heap];
    state->is_heap_used[heap] = true;
    if (type->object->flags & (HLSL_OBJECT_APPENDS | HLSL_OBJECT_CONSUMES)) {
        spvb_hlsl_reserve_counter(emitter, view);
    }
    spvb_map_set_pointer(&emitter->unit->arena, &state->heap_views, key, view);
    return view;
}

static hlsl_descriptor *field_of(const hlsl_descriptor *whole, uint32_t field)
{
    return whole && whole->fields ? whole->fields[field] : NULL;
}

hlsl_descriptor *spvb_hlsl_descriptor_of(hlsl_emitter *emitter, const hlsl_expression *expression)
{
    while (expression->kind == HLSL_INDEX) {
        expression = expression->operands[0];
    }
    if (expression->kind == HLSL_FIELD) {
        return field_of(spvb_hlsl_descriptor_of(emitter, expression->operands[0]),
                        expression->field);
    }
    if (expression->kind == HLSL_ELEMENT && spvb_hlsl_is_resource(expression->type)) {
        hlsl_object_kind heap = expression->operands[0]->type->object->kind;
        return view_of_heap(emitter, expression,
                            heap == HLSL_OBJECT_SAMPLER_HEAP ? HLSL_SAMPLER_HEAP
                                                             : HLSL_RESOURCE_HEAP);
    }
    const hlsl_uniform *uniform =
        expression->kind == HLSL_VARIABLE
            ? spvb_map_get_pointer(&emitter->resources->uniforms, expression->variable->number)
            : NULL;
    return uniform ? uniform->resources : NULL;
}
