/* Makes descriptors, chooses the storage class and the layout of each, and declares its
 * variable. */
#include "frontend-hlsl/emit/resources/resources.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

#include "support/ascii.h"

#include <string.h>

/* The layout of each kind of buffer, under each layout flag. A tbuffer is a storage buffer, but
 * Direct3D packs it as a cbuffer. */
static const struct buffer_layouts {
    spvb_layout constant;
    spvb_layout texture;
    spvb_layout structured;
} layouts_of[] = {
    [HLSL_LAYOUT_DEFAULT] = {SPVB_LAYOUT_RELAXED_STD140, SPVB_LAYOUT_RELAXED_STD430,
                             SPVB_LAYOUT_RELAXED_STD430},
    [HLSL_LAYOUT_DIRECTX] = {SPVB_LAYOUT_DIRECTX_CONSTANT, SPVB_LAYOUT_DIRECTX_CONSTANT,
                             SPVB_LAYOUT_DIRECTX_STRUCTURED},
    [HLSL_LAYOUT_OPENGL] = {SPVB_LAYOUT_STD140, SPVB_LAYOUT_STD430, SPVB_LAYOUT_STD430},
    [HLSL_LAYOUT_SCALAR] = {SPVB_LAYOUT_DIRECTX_STRUCTURED, SPVB_LAYOUT_DIRECTX_STRUCTURED,
                            SPVB_LAYOUT_DIRECTX_STRUCTURED},
};

hlsl_descriptor *spvb_hlsl_new_descriptor(hlsl_emitter *emitter, hlsl_descriptor description)
{
    spvb_arena *arena = &emitter->unit->arena;
    hlsl_descriptor *descriptor = spvb_arena_copy(arena, &description, 1, sizeof description);

    if (emitter->resources->descriptors.count == SPVB_LIMIT_HLSL_DESCRIPTORS) {
        spvb_hlsl_fatal(emitter->unit, description.span, "this is past the limit of %u resources",
                        SPVB_LIMIT_HLSL_DESCRIPTORS);
    }
    SPVB_PUSH(arena, &emitter->resources->descriptors, descriptor);
    descriptor->number = emitter->resources->descriptors.count;
    descriptor->whole = descriptor;
    return descriptor;
}

const char *spvb_hlsl_concatenate(hlsl_emitter *emitter, const char *first, const char *second)
{
    spvb_text text = {0};

    spvb_text_append(&emitter->unit->arena, &text, first, strlen(first));
    spvb_text_append(&emitter->unit->arena, &text, second, strlen(second));
    return spvb_text_string(&text);
}

uint32_t spvb_hlsl_flat_length(const hlsl_type *type)
{
    uint32_t length = type->kind == HLSL_TYPE_ARRAY;

    for (; type->kind == HLSL_TYPE_ARRAY; type = type->element) {
        if (!type->length) {
            return HLSL_UNBOUNDED;
        }
        length *= type->length;
    }
    return length;
}

char spvb_hlsl_register_letter(const hlsl_type *resource)
{
    const hlsl_object *object = resource->object;

    if (object->flags & HLSL_OBJECT_IS_WRITABLE) {
        return 'u';
    }
    if (object->kind == HLSL_OBJECT_SAMPLER) {
        return 's';
    }
    return object->kind == HLSL_OBJECT_CONSTANT_BUFFER ? 'b' : 't';
}

static bool is_of_kind(const hlsl_descriptor *descriptor, hlsl_object_kind kind)
{
    return descriptor->kind == HLSL_DESCRIBES_RESOURCE && descriptor->type->object->kind == kind;
}

static bool has_attribute(const hlsl_descriptor *descriptor, hlsl_attribute_kind kind)
{
    return spvb_hlsl_find_attribute(descriptor->attributes, kind) != NULL;
}

spvb_layout spvb_hlsl_structured_layout(const hlsl_emitter *emitter)
{
    return layouts_of[emitter->unit->options.layout_rules].structured;
}

void spvb_hlsl_choose_storage(hlsl_emitter *emitter, hlsl_descriptor *descriptor, char letter)
{
    const hlsl_options *options = &emitter->unit->options;
    struct buffer_layouts layouts = layouts_of[options->layout_rules];

    descriptor->layout = layouts.structured;
    if (is_of_kind(descriptor, HLSL_OBJECT_SAMPLER) ||
        is_of_kind(descriptor, HLSL_OBJECT_TEXTURE) ||
        is_of_kind(descriptor, HLSL_OBJECT_ACCELERATION_STRUCTURE)) {
        descriptor->storage = SpvStorageClassUniformConstant;
    } else if (is_of_kind(descriptor, HLSL_OBJECT_RAY_QUERY)) {
        descriptor->storage = SpvStorageClassPrivate;
    } else if (has_attribute(descriptor, HLSL_ATTRIBUTE_PUSH_CONSTANT)) {
        descriptor->storage = SpvStorageClassPushConstant;
    } else if (has_attribute(descriptor, HLSL_ATTRIBUTE_SHADER_RECORD)) {
        descriptor->storage = SpvStorageClassShaderRecordBufferKHR;
    } else if (letter == 'b') {
        descriptor->storage = SpvStorageClassUniform;
        descriptor->layout = layouts.constant;
    } else {
        descriptor->is_read_only = letter == 't';
        descriptor->is_buffer_block = options->spirv_version < HLSL_SPIRV_1_4;
        descriptor->storage =
            descriptor->is_buffer_block ? SpvStorageClassUniform : SpvStorageClassStorageBuffer;
        if (descriptor->kind == HLSL_DESCRIBES_MEMBERS ||
            is_of_kind(descriptor, HLSL_OBJECT_TEXTURE_BUFFER)) {
            descriptor->layout = layouts.texture;
        }
    }
}

bool spvb_hlsl_is_combined(hlsl_resource texture)
{
    return texture.descriptor &&
           has_attribute(texture.descriptor, HLSL_ATTRIBUTE_COMBINED_IMAGE_SAMPLER);
}

bool spvb_hlsl_is_combined_with(hlsl_resource texture, hlsl_resource sampler)
{
    if (!spvb_hlsl_is_combined(texture) || !spvb_hlsl_is_combined(sampler)) {
        return false;
    }
    hlsl_binding first = texture.descriptor->range->at;
    hlsl_binding second = sampler.descriptor->range->at;
    return first.set == second.set && first.binding == second.binding &&
           texture.index == sampler.index;
}

spvb_id spvb_hlsl_type_of_one(hlsl_emitter *emitter, const hlsl_descriptor *descriptor)
{
    if (is_of_kind(descriptor, HLSL_OBJECT_RAY_QUERY)) {
        return spvb_op_type_ray_query_khr(emitter->module);
    }
    if (descriptor->kind == HLSL_DESCRIBES_OPAQUE) {
        return spvb_hlsl_emit_type(emitter, descriptor->type);
    }
    if (descriptor->storage != SpvStorageClassUniformConstant) {
        return spvb_hlsl_block_type(emitter, descriptor);
    }
    if (is_of_kind(descriptor, HLSL_OBJECT_TEXTURE)) {
        return spvb_hlsl_image_type(emitter, descriptor);
    }
    return is_of_kind(descriptor, HLSL_OBJECT_SAMPLER)
               ? spvb_type_sampler(emitter->module)
               : spvb_op_type_acceleration_structure_khr(emitter->module);
}

hlsl_descriptor spvb_hlsl_usual_descriptor(hlsl_emitter *emitter, const hlsl_type *resource,
                                           hlsl_span span)
{
    hlsl_descriptor descriptor = {.name = resource->object->name, .span = span, .type = resource};

    if (resource->element && spvb_hlsl_innermost(resource->element)->kind == HLSL_TYPE_MATRIX) {
        uint32_t written =
            resource->arguments.count ? resource->arguments.items[0].of.qualifiers : 0;
        bool is_row_major = (written & HLSL_ROW_MAJOR) ||
                            (emitter->unit->options.is_row_major && !(written & HLSL_COLUMN_MAJOR));
        descriptor.qualifiers = is_row_major ? HLSL_ROW_MAJOR : HLSL_COLUMN_MAJOR;
    }
    spvb_hlsl_choose_storage(emitter, &descriptor, spvb_hlsl_register_letter(resource));
    return descriptor;
}

/* The UserTypeGOOGLE string for -fspv-reflect, such as "texture2dms:<float4,8>". NULL where DXC
 * gives none. */
static const char *user_type(hlsl_emitter *emitter, const hlsl_descriptor *descriptor)
{
    spvb_arena *arena = &emitter->unit->arena;
    spvb_text text = {0};

    if (descriptor->kind == HLSL_DESCRIBES_MEMBERS && !descriptor->is_globals) {
        return descriptor->is_read_only ? "tbuffer" : "cbuffer";
    }
    if (descriptor->kind != HLSL_DESCRIBES_RESOURCE ||
        is_of_kind(descriptor, HLSL_OBJECT_SAMPLER)) {
        return NULL;
    }
    for (const char *letter = descriptor->type->object->name; *letter; letter++) {
        spvb_text_print(arena, &text, "%c", spvb_to_lower(*letter));
    }
    hlsl_arguments arguments = descriptor->type->arguments;
    const char *list =
        arguments.count ? spvb_hlsl_instance_name(emitter->unit, ":", arguments) : "";
    for (; *list; list++) {
        spvb_text_append(arena, &text, list, *list != ' ');
    }
    return spvb_text_string(&text);
}

static void decorate(hlsl_emitter *emitter, const hlsl_descriptor *descriptor, spvb_id variable)
{
    spvb_module *module = emitter->module;
    const hlsl_attribute *attachment =
        spvb_hlsl_find_attribute(descriptor->attributes, HLSL_ATTRIBUTE_INPUT_ATTACHMENT_INDEX);
    bool is_ordered = descriptor->kind == HLSL_DESCRIBES_RESOURCE &&
                      (descriptor->type->object->flags & HLSL_OBJECT_IS_ORDERED);
    const char *type = emitter->unit->options.reflects ? user_type(emitter, descriptor) : NULL;

    spvb_name(module, variable, descriptor->name);
    spvb_hlsl_apply_attributes(emitter, descriptor->attributes, variable);
    /* An interlock orders fragments, but does not make the writes of one visible to the next. */
    if ((descriptor->qualifiers & HLSL_COHERENT) || is_ordered) {
        spvb_decorate(module, variable, SpvDecorationCoherent, 0);
    }
    if (attachment) {
        spvb_decorate(module, variable, SpvDecorationInputAttachmentIndex,
                      spvb_hlsl_attribute_number(attachment, 0, 0) + descriptor->piece);
    }
    if (is_of_kind(descriptor, HLSL_OBJECT_TEXTURE) &&
        spvb_hlsl_scalar_facts(descriptor->type->element->scalar)->is_relaxed) {
        spvb_decorate(module, variable, SpvDecorationRelaxedPrecision, 0);
    }
    if (type) {
        const uint32_t words[] = {variable, SpvDecorationUserTypeGOOGLE};
        const spvb_part parts[] = {{words, SPVB_COUNT_OF(words), NULL}, {NULL, 0, type}};
        spvb_emit_parts(module, SpvOpDecorateString, SPVB_NO_ID, SPVB_NO_ID, parts,
                        SPVB_COUNT_OF(parts));
    }
}

spvb_place spvb_hlsl_declare_descriptor(hlsl_emitter *emitter, hlsl_descriptor *descriptor)
{
    spvb_module *module = emitter->module;

    if (descriptor->place.handle) {
        return descriptor->place;
    }
    hlsl_span use = spvb_hlsl_current_span(emitter->module);
    hlsl_span outer_span = spvb_hlsl_set_debug_span(emitter, descriptor->span);
    spvb_hlsl_set_span(module, descriptor->span);
    spvb_id type = spvb_hlsl_type_of_one(emitter, descriptor);
    if (descriptor->length == HLSL_UNBOUNDED) {
        type = spvb_type_runtime_array(module, type);
    } else if (descriptor->length) {
        type = spvb_type_array(module, type, descriptor->length);
    }
    /* spvb_hlsl_assign_bindings corrects the set and the binding. */
    descriptor->place = descriptor->range
                            ? spvb_resource(module, descriptor->storage, type, 0, 0)
                            : spvb_variable(module, NULL, descriptor->storage, type, SPVB_NO_ID);
    decorate(emitter, descriptor, spvb_address(module, descriptor->place));
    spvb_hlsl_set_debug_span(emitter, outer_span);
    if (spvb_error(module) == SPVB_OK) {
        spvb_hlsl_set_span(module, use);
    }
    return descriptor->place;
}
