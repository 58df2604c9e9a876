/* Reports declarations of globals that Vulkan cannot take, whether or not they are used. */
#include "frontend-hlsl/emit/resources/resources.h"

static bool fits_binding(const hlsl_type *type)
{
    return type->has_objects || spvb_hlsl_is_opaque(spvb_hlsl_innermost(type));
}

static bool fits_counter(const hlsl_type *type)
{
    return spvb_hlsl_may_have_counter(spvb_hlsl_innermost(type));
}

static bool fits_combining(const hlsl_type *type)
{
    type = spvb_hlsl_innermost(type);
    return spvb_hlsl_is_object(type, HLSL_OBJECT_SAMPLER) ||
           (spvb_hlsl_is_object(type, HLSL_OBJECT_TEXTURE) &&
            spvb_hlsl_register_letter(type) == 't' && type->object->dimension != SpvDimBuffer &&
            type->object->dimension != SpvDimSubpassData);
}

static bool fits_spec_constant(const hlsl_type *type)
{
    return (type->kind == HLSL_TYPE_SCALAR || type->kind == HLSL_TYPE_ENUM) &&
           spvb_hlsl_scalar_facts(type->scalar)->bits == 32;
}

static bool fits_format(const hlsl_type *type)
{
    return spvb_hlsl_is_object(spvb_hlsl_innermost(type), HLSL_OBJECT_TEXTURE);
}

static bool fits_attachment(const hlsl_type *type)
{
    return fits_format(type) && spvb_hlsl_innermost(type)->object->dimension == SpvDimSubpassData;
}

static bool fits_record(const hlsl_type *type)
{
    return spvb_hlsl_is_object(type, HLSL_OBJECT_CONSTANT_BUFFER);
}

static bool fits_push_constants(const hlsl_type *type)
{
    return type->kind == HLSL_TYPE_STRUCT || fits_record(type);
}

static const struct attribute_rule {
    hlsl_attribute_kind kind;
    bool needs_host; /* The attribute makes no sense on a static. */
    const char *name;
    bool (*fits)(const hlsl_type *type);
    const char *subject;
} attribute_rules[] = {
    {HLSL_ATTRIBUTE_PUSH_CONSTANT, true, "push_constant", fits_push_constants,
     "a struct or a ConstantBuffer"},
    {HLSL_ATTRIBUTE_SHADER_RECORD, true, "shader_record_ext", fits_record,
     "a cbuffer or a ConstantBuffer"},
    {HLSL_ATTRIBUTE_CONSTANT_ID, true, "constant_id", fits_spec_constant,
     "a bool, an int, a uint or a float"},
    {HLSL_ATTRIBUTE_INPUT_ATTACHMENT_INDEX, true, "input_attachment_index", fits_attachment,
     "a SubpassInput"},
    {HLSL_ATTRIBUTE_COMBINED_IMAGE_SAMPLER, false, "combinedImageSampler", fits_combining,
     "a sampler or a texture that is sampled"},
    {HLSL_ATTRIBUTE_COUNTER_BINDING, false, "counter_binding", fits_counter,
     "a structured buffer that can be written"},
    {HLSL_ATTRIBUTE_IMAGE_FORMAT, false, "image_format", fits_format,
     "a texture or a typed buffer"},
    {HLSL_ATTRIBUTE_BINDING, false, "binding", fits_binding, "a resource or a cbuffer"},
};

static void check_attributes(hlsl_unit *unit, const hlsl_variable *variable)
{
    bool is_hosts = variable->storage == HLSL_STORAGE_UNIFORM;

    for (size_t i = 0; i < SPVB_COUNT_OF(attribute_rules); i++) {
        const struct attribute_rule *rule = &attribute_rules[i];
        const hlsl_attribute *attribute =
            spvb_hlsl_find_attribute(variable->attributes, rule->kind);
        if (attribute && rule->needs_host && !is_hosts) {
            spvb_hlsl_error(unit, variable->span,
                            "with 'vk::%s' the host sets '%s', so it cannot be '%s'", rule->name,
                            variable->name->text,
                            variable->storage == HLSL_STORAGE_STATIC ? "static" : "groupshared");
            return;
        }
        if (attribute && !rule->fits(variable->type)) {
            spvb_hlsl_error(unit, attribute->span, "'vk::%s' is for %s, but '%s' is '%s'",
                            rule->name, rule->subject, variable->name->text,
                            spvb_hlsl_type_name(unit, variable->type));
            return;
        }
        if (attribute && rule->kind == HLSL_ATTRIBUTE_PUSH_CONSTANT) {
            return;
        }
    }
}

static void check_spec_constant(hlsl_unit *unit, const hlsl_variable *variable)
{
    if (!variable->initializer) {
        spvb_hlsl_error(unit, variable->span,
                        "the specialization constant '%s' needs a default value",
                        variable->name->text);
    } else if (!spvb_hlsl_known_value(variable->initializer)) {
        spvb_hlsl_error(unit, variable->initializer->span,
                        "the default of the specialization constant '%s' must be a constant",
                        variable->name->text);
    }
}

/* A vector, a matrix or an array may start inside a register only if it also ends there. */
static void check_packoffset(hlsl_unit *unit, const hlsl_variable *variable)
{
    const hlsl_register *given = variable->annotations.packoffset;
    const hlsl_type *type = variable->type;

    if (!variable->buffer) {
        spvb_hlsl_error(unit, given->span,
                        "'packoffset' is for the members of a cbuffer; write 'register(c%u)'",
                        given->number);
        return;
    }
    bool is_vector = spvb_hlsl_family(type) && type->rows == 1;
    uint32_t size = is_vector ? type->columns * spvb_hlsl_scalar_facts(type->scalar)->bits / 8U
                              : HLSL_REGISTER_BYTES;
    if (given->component && type->kind != HLSL_TYPE_STRUCT &&
        given->component * HLSL_COMPONENT_BYTES + size > HLSL_REGISTER_BYTES) {
        spvb_hlsl_error(unit, given->span, "'%s' does not fit in the rest of register c%u",
                        variable->name->text, given->number);
    }
}

static void check_type(hlsl_emitter *emitter, const hlsl_variable *variable)
{
    hlsl_unit *unit = emitter->unit;
    const hlsl_type *one = spvb_hlsl_innermost(variable->type);
    const hlsl_type *stored = spvb_hlsl_is_resource(one) ? one->element : NULL;

    if (spvb_hlsl_find_attribute(variable->attributes, HLSL_ATTRIBUTE_PUSH_CONSTANT) && !stored) {
        stored = one;
    }
    if (spvb_hlsl_flat_length(variable->type) == HLSL_UNBOUNDED && !fits_binding(one)) {
        spvb_hlsl_error(unit, variable->span, "the array '%s' needs a length",
                        variable->name->text);
    } else if (stored && stored->has_objects &&
               spvb_hlsl_contents_of(emitter, stored, 0).bindings) {
        spvb_hlsl_error(unit, variable->span, "'%s' cannot hold '%s', which has resources in it",
                        variable->name->text, spvb_hlsl_type_name(unit, stored));
    }
}

bool spvb_hlsl_check_global(hlsl_emitter *emitter, const hlsl_variable *variable)
{
    hlsl_unit *unit = emitter->unit;
    uint32_t errors = unit->error_count;

    if (variable->attributes) {
        check_attributes(unit, variable);
        spvb_hlsl_check_image_format(emitter, variable);
    }
    if (unit->error_count > errors || variable->storage == HLSL_STORAGE_STATIC ||
        variable->storage == HLSL_STORAGE_GROUPSHARED) {
        return unit->error_count == errors;
    }
    check_type(emitter, variable);
    if (spvb_hlsl_find_attribute(variable->attributes, HLSL_ATTRIBUTE_CONSTANT_ID)) {
        check_spec_constant(unit, variable);
    }
    if (variable->annotations.packoffset) {
        check_packoffset(unit, variable);
    }
    return unit->error_count == errors;
}

void spvb_hlsl_check_bound(hlsl_emitter *emitter, const hlsl_descriptor *descriptor,
                           const hlsl_register *registers, char letter)
{
    const hlsl_attribute *attributes = descriptor->attributes;
    const hlsl_attribute *binding = spvb_hlsl_find_attribute(attributes, HLSL_ATTRIBUTE_BINDING);
    bool is_pushed = spvb_hlsl_find_attribute(attributes, HLSL_ATTRIBUTE_PUSH_CONSTANT);

    if (binding &&
        (is_pushed || spvb_hlsl_find_attribute(attributes, HLSL_ATTRIBUTE_SHADER_RECORD))) {
        spvb_hlsl_error(emitter->unit, binding->span, "%s no binding; remove 'vk::binding'",
                        is_pushed ? "push constants have" : "a shader record has");
    }
    /* DXC checks the registers of neither of these. */
    if (descriptor->type &&
        (fits_attachment(descriptor->type) ||
         spvb_hlsl_is_object(descriptor->type, HLSL_OBJECT_ACCELERATION_STRUCTURE))) {
        return;
    }
    /* As in Direct3D 9, a texture may have an `s` register and a sampler a `t` register. */
    for (; letter && registers; registers = registers->next) {
        bool is_sampling = descriptor->type && fits_combining(descriptor->type) &&
                           (registers->letter == 's' || registers->letter == 't');
        if (registers->letter && registers->letter != letter && !is_sampling) {
            spvb_hlsl_warning(emitter->unit, registers->span,
                              "Direct3D wants a '%c' register for '%s', not '%c'", letter,
                              descriptor->name, registers->letter);
        }
    }
}

static uint64_t pairing_key(const hlsl_descriptor *descriptor, bool is_sampler)
{
    hlsl_binding at = descriptor->range->at;

    return spvb_hash_add(spvb_hash_add(is_sampler, at.set), at.binding);
}

void spvb_hlsl_check_combined_samplers(hlsl_emitter *emitter)
{
    const hlsl_resource_state *state = emitter->resources;
    SPVB_ARRAY(const hlsl_descriptor *) combined = {0};
    spvb_map halves = {0};

    for (uint32_t i = 0; i < state->descriptors.count; i++) {
        hlsl_descriptor *half = state->descriptors.items[i];
        if (spvb_hlsl_is_combined((hlsl_resource){.descriptor = half})) {
            SPVB_PUSH(&emitter->unit->arena, &combined, half);
            spvb_map_set(&emitter->unit->arena, &halves,
                         pairing_key(half, spvb_hlsl_is_object(half->type, HLSL_OBJECT_SAMPLER)),
                         half->range->at.is_given);
        }
    }
    for (uint32_t i = 0; i < combined.count; i++) {
        const hlsl_descriptor *half = combined.items[i];
        bool is_sampler = spvb_hlsl_is_object(half->type, HLSL_OBJECT_SAMPLER);
        if (!half->range->at.is_given || !spvb_map_get(&halves, pairing_key(half, !is_sampler))) {
            spvb_hlsl_error(
                emitter->unit, half->span,
                "'%s' needs a %s with [[vk::combinedImageSampler]] and the same binding",
                half->name, is_sampler ? "texture" : "sampler");
        }
    }
}
