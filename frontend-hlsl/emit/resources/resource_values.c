/* Resources as values.
 *
 * A global that is used where it is named never becomes a value. Any other resource is a pointer to
 * its descriptor, which is copied, chosen and passed like other data. Postprocess traces each use
 * back to a variable. An unbounded array of resources is a pointer to the whole array.
 *
 * The pointer's type follows from the HLSL type alone, while a descriptor's may differ, as by
 * [[vk::image_format]]. So the pointer is a cast, which postprocess undoes. It is one even if the
 * types agree. SPIR-V could pass some pointers as they are, but then a resource that is passed and
 * never used would stay in the module, for the host to bind.
 *
 * Where HLSL's one object is more than one descriptor, the value is a struct:
 *
 *     struct { buffer; companion; stride; }
 *
 * - The companion is a structured buffer's counter, or a byte buffer's view for 64-bit atomics. It
 *   is there only if the program calls such a method.
 * - The stride is there only for a buffer of matrices, which keeps its order in any variable. */
#include "frontend-hlsl/emit/bodies/bodies.h"
#include "frontend-hlsl/emit/resources/resources.h"

typedef enum resource_part {
    MAIN_DESCRIPTOR,
    COMPANION,
    STRIDE,
    PART_COUNT,
} resource_part;

static bool has_part(const hlsl_emitter *emitter, const hlsl_type *type, resource_part part)
{
    const hlsl_object *object = spvb_hlsl_innermost(type)->object;
    const hlsl_type *element = spvb_hlsl_innermost(type)->element;

    if (part == STRIDE) {
        return object->kind == HLSL_OBJECT_STRUCTURED_BUFFER &&
               spvb_hlsl_innermost(element)->kind == HLSL_TYPE_MATRIX;
    }
    if (part == COMPANION && (object->flags & HLSL_OBJECT_IS_WRITABLE)) {
        return object->kind == HLSL_OBJECT_BYTE_BUFFER
                   ? emitter->program->has_wide_byte_atomics
                   : object->kind == HLSL_OBJECT_STRUCTURED_BUFFER &&
                         emitter->program->has_counter_methods;
    }
    return part == MAIN_DESCRIPTOR;
}

static bool is_struct(const hlsl_emitter *emitter, const hlsl_type *type)
{
    return has_part(emitter, type, COMPANION) || has_part(emitter, type, STRIDE);
}

/* An acceleration structure that is made from an address has no descriptor to point at. So if the
 * program makes any, all are loaded values. */
static bool is_loaded(const hlsl_emitter *emitter, const hlsl_type *type)
{
    return emitter->program->has_structures_by_address &&
           spvb_hlsl_is_object(type, HLSL_OBJECT_ACCELERATION_STRUCTURE);
}

/* Buffers that differ only in the order of their matrices convert to each other, so their values
 * have one type. This gives the HLSL type that names no order. */
static const hlsl_type *without_order(hlsl_emitter *emitter, const hlsl_type *type)
{
    hlsl_argument element = {.of.type = type->element};

    return spvb_hlsl_is_resource(type) && has_part(emitter, type, STRIDE)
               ? spvb_hlsl_object_type(emitter->program->types, type->object, type->element,
                                       (hlsl_arguments){&element, 1, 1})
               : type;
}

static spvb_id type_of_part(hlsl_emitter *emitter, const hlsl_type *type, resource_part part)
{
    spvb_module *module = emitter->module;

    if (part == STRIDE) {
        return spvb_type_uint(module, 32);
    }
    hlsl_descriptor usual = spvb_hlsl_usual_descriptor(
        emitter, without_order(emitter, spvb_hlsl_innermost(type)), emitter->bodies->span);
    if (part == COMPANION && spvb_hlsl_may_have_counter(usual.type)) {
        usual.kind = HLSL_DESCRIBES_COUNTER;
        usual.qualifiers = 0;
    } else if (part == COMPANION) {
        usual.type = spvb_hlsl_wide_view_type(emitter);
    }
    spvb_id pointee = spvb_hlsl_type_of_one(emitter, &usual);
    if (type->kind == HLSL_TYPE_ARRAY) {
        pointee = spvb_type_runtime_array(module, pointee);
    }
    return is_loaded(emitter, type) ? pointee : spvb_type_pointer(module, usual.storage, pointee);
}

spvb_id spvb_hlsl_resource_value_type(hlsl_emitter *emitter, const hlsl_type *type)
{
    static const char *const names[] = {"buffer", "companion", "stride"};
    spvb_member members[PART_COUNT] = {0};
    uint32_t count = 0;

    if (without_order(emitter, type) != type) {
        return spvb_hlsl_emit_type(emitter, without_order(emitter, type));
    }
    for (resource_part part = MAIN_DESCRIPTOR; part < PART_COUNT; part++) {
        if (has_part(emitter, type, part)) {
            members[count++] =
                (spvb_member){.name = names[part], .type = type_of_part(emitter, type, part)};
        }
    }
    return count > 1 ? spvb_type_struct(emitter->module, spvb_hlsl_innermost(type)->object->name,
                                        members, count)
                     : members[0].type;
}

static spvb_id part_of_value(hlsl_emitter *emitter, hlsl_resource resource, resource_part part)
{
    uint32_t member = part - (part == STRIDE && !has_part(emitter, resource.type, COMPANION));

    return is_struct(emitter, resource.type) ? spvb_extract(emitter->module, resource.value, member)
                                             : resource.value;
}

/* Without an index, the place of an array is the whole array. */
static spvb_place place_of_part(hlsl_emitter *emitter, hlsl_resource resource, resource_part part)
{
    spvb_module *module = emitter->module;
    spvb_place place = {0};

    if (resource.descriptor) {
        resource = spvb_hlsl_resolve_piece(emitter, resource);
        hlsl_descriptor *descriptor = resource.descriptor;
        if (part == COMPANION) {
            descriptor = (spvb_hlsl_may_have_counter(descriptor->type)
                              ? spvb_hlsl_counter_of
                              : spvb_hlsl_wide_view_of)(emitter, descriptor);
        }
        place = spvb_hlsl_declare_descriptor(emitter, descriptor);
    } else {
        place = (is_loaded(emitter, resource.type) ? spvb_temporary : spvb_dereference)(
            module, part_of_value(emitter, resource, part));
    }
    return resource.index
               ? spvb_index(module, place, spvb_hlsl_flat_index(emitter, 0, 0, resource.index))
               : place;
}

spvb_place spvb_hlsl_resource_place(hlsl_emitter *emitter, hlsl_resource resource)
{
    return place_of_part(emitter, resource, MAIN_DESCRIPTOR);
}

spvb_place spvb_hlsl_companion_place(hlsl_emitter *emitter, hlsl_resource resource)
{
    return place_of_part(emitter, resource, COMPANION);
}

spvb_id spvb_hlsl_buffer_stride(hlsl_emitter *emitter, hlsl_resource resource)
{
    spvb_module *module = emitter->module;
    spvb_words stride = {0};

    if (resource.value && has_part(emitter, resource.type, STRIDE)) {
        return part_of_value(emitter, resource, STRIDE);
    }
    spvb_id block = spvb_place_type(module, spvb_hlsl_resource_place(emitter, resource));
    if (spvb_opcode(spvb_definition(module, block)) == SpvOpTypeRuntimeArray) {
        block = spvb_hlsl_part_of_type(module, block, 0);
    }
    bool has_stride =
        block && spvb_find_decoration(module, spvb_hlsl_part_of_type(module, block, 0),
                                      SPVB_NO_MEMBER, SpvDecorationArrayStride, &stride);
    return spvb_hlsl_word(emitter, has_stride ? stride.data[0] : 0);
}

static spvb_id emit_part(hlsl_emitter *emitter, const hlsl_type *type, hlsl_resource resource,
                         resource_part part)
{
    spvb_module *module = emitter->module;

    if (part == STRIDE) {
        return spvb_hlsl_buffer_stride(emitter, resource);
    }
    spvb_place place = place_of_part(emitter, resource, part);
    if (is_loaded(emitter, type)) {
        return spvb_load(module, place);
    }
    spvb_id pointer = spvb_address(module, place);
    spvb_id wanted = spvb_hlsl_emit_type(emitter, type);
    wanted = is_struct(emitter, type) ? type_of_part(emitter, type, part) : wanted;
    return spvb_op_bitcast(module, wanted, pointer);
}

static spvb_id emit_from_parts(hlsl_emitter *emitter, const hlsl_type *type, hlsl_resource resource)
{
    spvb_id parts[PART_COUNT] = {0};
    uint32_t count = 0;

    for (resource_part part = MAIN_DESCRIPTOR; part < PART_COUNT; part++) {
        if (has_part(emitter, type, part)) {
            parts[count++] = emit_part(emitter, type, resource, part);
        }
    }
    return count > 1
               ? spvb_construct(emitter->module, spvb_hlsl_emit_type(emitter, type), parts, count)
               : parts[0];
}

/* An index that is known only at run time chooses among the pieces of a split descriptor. */
static spvb_id emit_resource_value(hlsl_emitter *emitter, const hlsl_type *type,
                                   hlsl_resource resource)
{
    spvb_module *module = emitter->module;

    if (!spvb_hlsl_is_in_unknown_piece(emitter, resource)) {
        return emit_from_parts(emitter, type, resource);
    }
    uint32_t count = resource.descriptor->piece_count;
    spvb_place chosen = spvb_local(module, NULL, spvb_hlsl_emit_type(emitter, type));
    spvb_switch(module, spvb_hlsl_piece_selector(emitter, resource));
    for (uint32_t i = 0; i < count && spvb_error(module) == SPVB_OK; i++) {
        if (i + 1 < count) {
            spvb_case(module, i);
        } else {
            spvb_default(module);
        }
        spvb_store(module, chosen,
                   emit_from_parts(emitter, type, spvb_hlsl_piece_of(emitter, resource, i)));
        spvb_break(module);
    }
    spvb_end_switch(module);
    return spvb_load(module, chosen);
}

/* The state of a reference to a resource, or to an array of those from an index on. */
typedef struct resource_state {
    const hlsl_type *type;
    hlsl_resource resource;
} resource_state;

static spvb_id load_resource(hlsl_emitter *emitter, const void *state)
{
    const resource_state *of = state;

    return emit_resource_value(emitter, of->type, of->resource);
}

static hlsl_reference *step_to_element(hlsl_emitter *emitter, const void *state, uint32_t field,
                                       spvb_id index)
{
    const resource_state *array = state;
    hlsl_resource element = array->resource;

    element.index = spvb_hlsl_flat_index(emitter, index ? index : spvb_hlsl_word(emitter, field),
                                         array->type->element->leaf_count, element.index);
    return spvb_hlsl_reference_to_resource(emitter, array->type->element, element);
}

static const hlsl_accessors of_one = {.load = load_resource};
static const hlsl_accessors of_bounded_array = {.step = step_to_element};
static const hlsl_accessors of_unbounded_array = {.step = step_to_element, .load = load_resource};

hlsl_reference *spvb_hlsl_reference_to_resource(hlsl_emitter *emitter, const hlsl_type *type,
                                                hlsl_resource resource)
{
    const hlsl_accessors *of_array = type->length ? &of_bounded_array : &of_unbounded_array;
    resource_state *state = HLSL_NEW(emitter->unit, resource_state);

    *state = (resource_state){type, resource};
    return spvb_hlsl_reference_through(emitter, type,
                                       type->kind == HLSL_TYPE_ARRAY ? of_array : &of_one, state);
}

/* Warns only of a local. A field or a parameter is often left unassigned, and used only behind a
 * condition. */
static void warn_if_unassigned(hlsl_emitter *emitter, const hlsl_expression *resource)
{
    const hlsl_variable *variable = resource->kind == HLSL_VARIABLE ? resource->variable : NULL;

    if (variable && variable->storage == HLSL_STORAGE_LOCAL && !variable->initializer &&
        !variable->is_written) {
        spvb_hlsl_group_warning(emitter->unit, "vk-emulated-features", resource->span,
                                "no resource is ever assigned to this, so using it is undefined");
    }
}

hlsl_resource spvb_hlsl_emit_resource(hlsl_emitter *emitter, const hlsl_expression *expression)
{
    const hlsl_reference *reference = spvb_hlsl_emit_reference(emitter, expression);

    if (reference->accessors == &of_one || reference->accessors == &of_unbounded_array) {
        hlsl_resource named = ((const resource_state *)reference->state)->resource;
        if (!spvb_hlsl_is_in_unknown_piece(emitter, named)) {
            return named;
        }
    }
    warn_if_unassigned(emitter, expression);
    return (hlsl_resource){.type = expression->type, .value = spvb_hlsl_load(emitter, reference)};
}
