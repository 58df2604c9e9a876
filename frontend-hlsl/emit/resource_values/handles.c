/* Resources as values, called handles, and the way from a resource expression to its candidates.
 *
 * A handle is a uint2: the descriptor's number, and the flat index into it. If the program makes
 * acceleration structures from addresses, their handles are uint3, to make room for an address in
 * the index's stead.
 *
 * A global that is used where it is named never becomes a handle. One that is copied does, and at
 * its use the descriptor is read back from the instruction that built the handle. Only if that is
 * hidden, as behind a phi or a parameter, is the points-to analysis asked. */
#include "frontend-hlsl/emit/bodies/bodies.h"

typedef struct resource_state {
    const hlsl_type *type;
    hlsl_resource resource;
} resource_state;

/* The flat index of element `index` of an array of resources that starts at `first`. */
static spvb_id flat_index(hlsl_emitter *emitter, const hlsl_type *array, spvb_id first,
                          spvb_id index)
{
    spvb_module *module = emitter->module;
    spvb_id word = spvb_type_uint(module, 32);
    uint32_t stride = array->element->leaf_count;
    uint64_t known_first = 0;
    uint64_t known_index = 0;
    bool is_first_known = !first || spvb_hlsl_known_bits(emitter, first, &known_first);

    if (is_first_known && spvb_hlsl_known_bits(emitter, index, &known_index)) {
        return spvb_hlsl_word(emitter, (uint32_t)(known_first + known_index * stride));
    }
    index = spvb_convert(module, word, index);
    if (stride != 1) {
        index = spvb_multiply(module, index, spvb_hlsl_word(emitter, stride));
    }
    return is_first_known && !known_first
               ? index
               : spvb_add(module, spvb_convert(module, word, first), index);
}

static hlsl_reference *step_to_element(hlsl_emitter *emitter, const void *state, uint32_t field,
                                       spvb_id index)
{
    const resource_state *array = state;
    hlsl_resource element = array->resource;

    element.index = flat_index(emitter, array->type, element.index,
                               index ? index : spvb_hlsl_word(emitter, field));
    return spvb_hlsl_reference_to_resource(emitter, array->type->element, element);
}

static spvb_id make_handle(hlsl_emitter *emitter, const hlsl_type *type, spvb_id number,
                           spvb_id index)
{
    spvb_id id = spvb_hlsl_emit_type(emitter, type);
    bool is_wide =
        emitter->program->has_structures_by_address &&
        spvb_hlsl_is_object(spvb_hlsl_innermost(type), HLSL_OBJECT_ACCELERATION_STRUCTURE);
    const spvb_id lanes[] = {number, index, is_wide ? spvb_hlsl_word(emitter, 0) : SPVB_NO_ID};

    return spvb_construct(emitter->module, id, lanes, 2 + is_wide);
}

/* The descriptor's number as a constant. Records it for known_resource. */
static spvb_id number_of(hlsl_emitter *emitter, hlsl_descriptor *descriptor)
{
    uint32_t number = spvb_hlsl_descriptor_number(descriptor);

    spvb_map_set_pointer(&emitter->unit->arena, &emitter->bodies->descriptors, number, descriptor);
    return spvb_hlsl_word(emitter, number);
}

static spvb_id load_handle(hlsl_emitter *emitter, const void *state)
{
    const resource_state *of = state;
    spvb_module *module = emitter->module;
    spvb_id number = number_of(emitter, of->resource.descriptor);
    spvb_id index = of->resource.index
                        ? spvb_convert(module, spvb_type_uint(module, 32), of->resource.index)
                        : spvb_hlsl_word(emitter, 0);

    return make_handle(emitter, of->type, number, index);
}

spvb_id spvb_hlsl_handle_of_address(hlsl_emitter *emitter, const hlsl_type *structure,
                                    spvb_id address)
{
    spvb_module *module = emitter->module;
    spvb_id halves = spvb_type_vector(module, spvb_type_uint(module, 32), 2);
    spvb_id parts[] = {number_of(emitter, spvb_hlsl_address_descriptor(emitter, structure)), 0};

    parts[1] = spvb_bitcast(module, halves, address);
    return spvb_construct(module, spvb_hlsl_emit_type(emitter, structure), parts, 2);
}

static spvb_id address_in(spvb_module *module, spvb_id handle)
{
    static const uint32_t lanes[] = {1, 2};

    return spvb_shuffle(module, handle, lanes, SPVB_COUNT_OF(lanes));
}

static const hlsl_accessors of_one = {.load = load_handle};
static const hlsl_accessors of_bounded_array = {.step = step_to_element};
static const hlsl_accessors of_unbounded_array = {.step = step_to_element, .load = load_handle};

hlsl_reference *spvb_hlsl_reference_to_resource(hlsl_emitter *emitter, const hlsl_type *type,
                                                hlsl_resource resource)
{
    const hlsl_accessors *of_array = type->length ? &of_bounded_array : &of_unbounded_array;
    resource_state *state = HLSL_NEW(emitter->unit, resource_state);

    *state = (resource_state){type, resource};
    return spvb_hlsl_reference_through(emitter, type,
                                       type->kind == HLSL_TYPE_ARRAY ? of_array : &of_one, state);
}

/* The resource at `first`, or an array of those from there on. */
static spvb_id handles_from(hlsl_emitter *emitter, const hlsl_type *type, spvb_id number,
                            spvb_id first)
{
    if (type->kind != HLSL_TYPE_ARRAY) {
        return make_handle(emitter, type, number, first);
    }
    spvb_id *parts = SPVB_NEW(&emitter->unit->arena, spvb_id, type->length);
    for (uint32_t i = 0; i < type->length && spvb_error(emitter->module) == SPVB_OK; i++) {
        parts[i] = handles_from(emitter, type->element, number,
                                flat_index(emitter, type, first, spvb_hlsl_word(emitter, i)));
    }
    return spvb_hlsl_emit_whole(emitter, type, parts);
}

hlsl_reference *spvb_hlsl_emit_unbounded(hlsl_emitter *emitter, const hlsl_expression *access)
{
    spvb_module *module = emitter->module;
    hlsl_reference *array = spvb_hlsl_emit_reference(emitter, access->operands[0]);
    spvb_id index = spvb_hlsl_emit_value(emitter, access->operands[1]);

    if (array->accessors) {
        return spvb_hlsl_step(emitter, array, 0, index);
    }
    spvb_id handle = spvb_hlsl_load(emitter, array);
    spvb_id number = spvb_extract(module, handle, 0);
    index = flat_index(emitter, array->type, spvb_extract(module, handle, 1), index);
    return spvb_hlsl_temporary(emitter, access->type,
                               handles_from(emitter, access->type, number, index));
}

/* The resource, if the instruction that defines the handle shows it. Otherwise the result has no
 * descriptor. */
static hlsl_resource known_resource(hlsl_emitter *emitter, spvb_id handle)
{
    spvb_instruction *definition = spvb_definition(emitter->module, handle);
    SpvOp opcode = spvb_opcode(definition);
    uint64_t number = 0;

    if (opcode != SpvOpConstantComposite && opcode != SpvOpCompositeConstruct) {
        return (hlsl_resource){0};
    }
    const uint32_t *lanes = spvb_operands(emitter->module, definition).data;
    spvb_hlsl_known_bits(emitter, lanes[0], &number);
    hlsl_descriptor *descriptor = spvb_map_get_pointer(&emitter->bodies->descriptors, number);
    if (descriptor && spvb_hlsl_descriptor_is_address(descriptor)) {
        return (hlsl_resource){descriptor, address_in(emitter->module, handle)};
    }
    bool has_index = descriptor && spvb_hlsl_descriptor_is_array(descriptor);
    return (hlsl_resource){descriptor, has_index ? lanes[1] : SPVB_NO_ID};
}

static hlsl_points_to only(hlsl_emitter *emitter, hlsl_descriptor *descriptor)
{
    hlsl_points_to_entry *entry = HLSL_NEW(emitter->unit, hlsl_points_to_entry);

    entry->descriptor = descriptor;
    return (hlsl_points_to){entry, 1, 1};
}

hlsl_points_to spvb_hlsl_value_points_to(hlsl_emitter *emitter, const hlsl_expression *expression,
                                         spvb_id value)
{
    hlsl_descriptor *known =
        spvb_hlsl_is_resource(expression->type) ? known_resource(emitter, value).descriptor : NULL;

    return known ? only(emitter, known)
                 : spvb_hlsl_points_to(emitter, emitter->bodies->frame->context, expression);
}

/* The NonUniform decoration does not follow a value through a call or a variable. So if the program
 * uses it anywhere, any such index gets it. */
spvb_id spvb_hlsl_passed_index(hlsl_emitter *emitter, spvb_id index)
{
    return emitter->program->has_non_uniform_index ? spvb_non_uniform(emitter->module, index)
                                                   : index;
}

/* A descriptor that is split gives a candidate for each piece. Their labels start at INT32_MAX,
 * clear of all descriptors' numbers. */
static void add_candidates(hlsl_emitter *emitter, hlsl_choice *choice, hlsl_resource resource)
{
    spvb_module *module = emitter->module;
    spvb_arena *arena = &emitter->unit->arena;
    uint32_t number = spvb_hlsl_descriptor_number(resource.descriptor);
    uint32_t count = 0;
    spvb_id piece = spvb_hlsl_piece_selector(emitter, resource, &count);
    uint32_t first = choice->selector ? INT32_MAX + choice->candidates.count : 0;

    if (!piece) {
        SPVB_PUSH(arena, &choice->candidates, (hlsl_candidate){resource, number});
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        SPVB_PUSH(arena, &choice->candidates,
                  (hlsl_candidate){spvb_hlsl_piece_of(emitter, resource, i), first + i});
    }
    if (choice->selector) {
        spvb_id is_it = spvb_equal(module, choice->selector, spvb_hlsl_word(emitter, number));
        spvb_id label = spvb_add(module, piece, spvb_hlsl_word(emitter, first));
        piece = spvb_select(module, is_it, label, choice->selector);
    }
    choice->selector = piece;
}

static hlsl_choice choose_among(hlsl_emitter *emitter, hlsl_points_to points_to, spvb_id handle)
{
    hlsl_choice choice = {0};
    spvb_id index = SPVB_NO_ID;

    if (points_to.count > 1) {
        choice.selector = spvb_extract(emitter->module, handle, 0);
    }
    for (uint32_t i = 0; i < points_to.count; i++) {
        hlsl_resource resource = {points_to.items[i].descriptor, SPVB_NO_ID};
        if (spvb_hlsl_descriptor_is_array(resource.descriptor)) {
            index = index
                        ? index
                        : spvb_hlsl_passed_index(emitter, spvb_extract(emitter->module, handle, 1));
            resource.index = index;
        } else if (spvb_hlsl_descriptor_is_address(resource.descriptor)) {
            resource.index = address_in(emitter->module, handle);
        }
        add_candidates(emitter, &choice, resource);
    }
    return choice;
}

hlsl_choice spvb_hlsl_emit_choice(hlsl_emitter *emitter, const hlsl_expression *resource)
{
    const hlsl_reference *reference = spvb_hlsl_emit_reference(emitter, resource);
    hlsl_choice choice = {0};

    if (reference->accessors == &of_one) {
        add_candidates(emitter, &choice, ((const resource_state *)reference->state)->resource);
        return choice;
    }
    spvb_id handle = spvb_hlsl_load(emitter, reference);
    hlsl_resource known = known_resource(emitter, handle);
    if (known.descriptor) {
        add_candidates(emitter, &choice, known);
        return choice;
    }
    hlsl_points_to points_to =
        spvb_hlsl_points_to(emitter, emitter->bodies->frame->context, resource);
    /* Warns only of a local. A field or a parameter is often left unassigned, and used only behind
     * a condition. */
    bool is_local =
        resource->kind == HLSL_VARIABLE && resource->variable->storage == HLSL_STORAGE_LOCAL;
    if (!points_to.count && is_local && !resource->variable->initializer &&
        spvb_error(emitter->module) == SPVB_OK) {
        spvb_hlsl_group_warning(emitter->unit, "vk-emulated-features", resource->span,
                                "no resource is ever assigned to this, so using it is undefined");
    }
    return choose_among(emitter, points_to, handle);
}
