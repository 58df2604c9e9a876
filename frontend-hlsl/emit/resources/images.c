/* The image types of textures, typed buffers and subpass inputs. */
#include "frontend-hlsl/emit/resources/resources.h"

#include <string.h>

/* What [[vk::image_format]] takes, with the scalar that Vulkan reads each format as. */
static const struct named_format {
    char name[12];
    SpvImageFormat format;
    hlsl_scalar scalar;
} named_formats[] = {
    {"unknown", SpvImageFormatUnknown, HLSL_SCALAR_COUNT},
    {"rgba32f", SpvImageFormatRgba32f, HLSL_FLOAT},
    {"rgba16f", SpvImageFormatRgba16f, HLSL_FLOAT},
    {"r32f", SpvImageFormatR32f, HLSL_FLOAT},
    {"rgba8", SpvImageFormatRgba8, HLSL_FLOAT},
    {"rgba8snorm", SpvImageFormatRgba8Snorm, HLSL_FLOAT},
    {"rg32f", SpvImageFormatRg32f, HLSL_FLOAT},
    {"rg16f", SpvImageFormatRg16f, HLSL_FLOAT},
    {"r11g11b10f", SpvImageFormatR11fG11fB10f, HLSL_FLOAT},
    {"r16f", SpvImageFormatR16f, HLSL_FLOAT},
    {"rgba16", SpvImageFormatRgba16, HLSL_FLOAT},
    {"rgb10a2", SpvImageFormatRgb10A2, HLSL_FLOAT},
    {"rg16", SpvImageFormatRg16, HLSL_FLOAT},
    {"rg8", SpvImageFormatRg8, HLSL_FLOAT},
    {"r16", SpvImageFormatR16, HLSL_FLOAT},
    {"r8", SpvImageFormatR8, HLSL_FLOAT},
    {"rgba16snorm", SpvImageFormatRgba16Snorm, HLSL_FLOAT},
    {"rg16snorm", SpvImageFormatRg16Snorm, HLSL_FLOAT},
    {"rg8snorm", SpvImageFormatRg8Snorm, HLSL_FLOAT},
    {"r16snorm", SpvImageFormatR16Snorm, HLSL_FLOAT},
    {"r8snorm", SpvImageFormatR8Snorm, HLSL_FLOAT},
    {"rgba32i", SpvImageFormatRgba32i, HLSL_INT},
    {"rgba16i", SpvImageFormatRgba16i, HLSL_INT},
    {"rgba8i", SpvImageFormatRgba8i, HLSL_INT},
    {"r32i", SpvImageFormatR32i, HLSL_INT},
    {"rg32i", SpvImageFormatRg32i, HLSL_INT},
    {"rg16i", SpvImageFormatRg16i, HLSL_INT},
    {"rg8i", SpvImageFormatRg8i, HLSL_INT},
    {"r16i", SpvImageFormatR16i, HLSL_INT},
    {"r8i", SpvImageFormatR8i, HLSL_INT},
    {"rgba32ui", SpvImageFormatRgba32ui, HLSL_UINT},
    {"rgba16ui", SpvImageFormatRgba16ui, HLSL_UINT},
    {"rgba8ui", SpvImageFormatRgba8ui, HLSL_UINT},
    {"r32ui", SpvImageFormatR32ui, HLSL_UINT},
    {"rgb10a2ui", SpvImageFormatRgb10a2ui, HLSL_UINT},
    {"rg32ui", SpvImageFormatRg32ui, HLSL_UINT},
    {"rg16ui", SpvImageFormatRg16ui, HLSL_UINT},
    {"rg8ui", SpvImageFormatRg8ui, HLSL_UINT},
    {"r16ui", SpvImageFormatR16ui, HLSL_UINT},
    {"r8ui", SpvImageFormatR8ui, HLSL_UINT},
    {"r64i", SpvImageFormatR64i, HLSL_INT64},
    {"r64ui", SpvImageFormatR64ui, HLSL_UINT64},
};

/* The format without [[vk::image_format]], by the element's scalar and number of lanes. A missing
 * entry is SpvImageFormatUnknown. */
static const uint8_t implied_formats[HLSL_SCALAR_COUNT][5] = {
    [HLSL_MIN12INT] = {0, SpvImageFormatR16i, SpvImageFormatRg16i, 0, SpvImageFormatRgba16i},
    [HLSL_MIN16INT] = {0, SpvImageFormatR16i, SpvImageFormatRg16i, 0, SpvImageFormatRgba16i},
    [HLSL_MIN16UINT] = {0, SpvImageFormatR16ui, SpvImageFormatRg16ui, 0, SpvImageFormatRgba16ui},
    [HLSL_INT] = {0, SpvImageFormatR32i, SpvImageFormatRg32i, 0, SpvImageFormatRgba32i},
    [HLSL_UINT] = {0, SpvImageFormatR32ui, SpvImageFormatRg32ui, 0, SpvImageFormatRgba32ui},
    [HLSL_MIN10FLOAT] = {0, SpvImageFormatR16f, SpvImageFormatRg16f, 0, SpvImageFormatRgba16f},
    [HLSL_MIN16FLOAT] = {0, SpvImageFormatR16f, SpvImageFormatRg16f, 0, SpvImageFormatRgba16f},
    [HLSL_HALF] = {0, SpvImageFormatR16f, SpvImageFormatRg16f, 0, SpvImageFormatRgba16f},
    [HLSL_FLOAT] = {0, SpvImageFormatR32f, SpvImageFormatRg32f, 0, SpvImageFormatRgba32f},
    [HLSL_INT64] = {0, SpvImageFormatR64i},
    [HLSL_UINT64] = {0, SpvImageFormatR64ui},
};

static const struct named_format *find_format(const hlsl_attribute *attribute)
{
    const char *name = spvb_hlsl_attribute_string(attribute, 0);

    for (size_t i = 0; name && i < SPVB_COUNT_OF(named_formats); i++) {
        if (strcmp(named_formats[i].name, name) == 0) {
            return &named_formats[i];
        }
    }
    return NULL;
}

/* Vulkan's channels have 32 bits, except for integers of 64. */
hlsl_scalar spvb_hlsl_channel_of(const hlsl_type *element)
{
    const hlsl_scalar_facts *facts = spvb_hlsl_scalar_facts(element->scalar);

    if (facts->bits == 64) {
        return element->scalar;
    }
    if (facts->family == HLSL_FLOATING) {
        return HLSL_FLOAT;
    }
    return facts->family == HLSL_SIGNED_INTEGER ? HLSL_INT : HLSL_UINT;
}

static void report_unknown_format(hlsl_unit *unit, const hlsl_attribute *attribute)
{
    spvb_suggestion suggestion = {.misspelt = spvb_hlsl_attribute_string(attribute, 0)};

    spvb_hlsl_error(unit, attribute->span, "'%s' is not an image format", suggestion.misspelt);
    for (size_t i = 0; i < SPVB_COUNT_OF(named_formats); i++) {
        spvb_offer(&suggestion, named_formats[i].name);
    }
    if (suggestion.best) {
        spvb_hlsl_note(unit, attribute->span, "did you mean '%s'?", suggestion.best);
    }
}

void spvb_hlsl_check_image_format(hlsl_emitter *emitter, const hlsl_variable *variable)
{
    const hlsl_attribute *attribute =
        spvb_hlsl_find_attribute(variable->attributes, HLSL_ATTRIBUTE_IMAGE_FORMAT);
    const struct named_format *named = find_format(attribute);
    const hlsl_type *type = spvb_hlsl_innermost(variable->type);

    if (attribute && !named) {
        report_unknown_format(emitter->unit, attribute);
    }
    if (!named || named->format == SpvImageFormatUnknown || !spvb_hlsl_is_resource(type) ||
        type->object->kind != HLSL_OBJECT_TEXTURE ||
        !(type->object->flags & HLSL_OBJECT_IS_WRITABLE)) {
        return;
    }
    if (named->scalar != spvb_hlsl_channel_of(type->element)) {
        spvb_hlsl_error(emitter->unit, variable->span,
                        "the format '%s' is read as '%s', but '%s' holds '%s'", named->name,
                        spvb_hlsl_scalar_facts(named->scalar)->name, variable->name->text,
                        spvb_hlsl_type_name(emitter->unit, type->element));
    }
}

static SpvImageFormat format_of(const hlsl_emitter *emitter, const hlsl_descriptor *texture)
{
    const hlsl_object *object = texture->type->object;
    const hlsl_type *element = texture->type->element;
    const struct named_format *named =
        find_format(spvb_hlsl_find_attribute(texture->attributes, HLSL_ATTRIBUTE_IMAGE_FORMAT));
    bool has_format =
        (object->flags & HLSL_OBJECT_IS_WRITABLE) || object->dimension == SpvDimBuffer;

    if (named) {
        return named->format;
    }
    return has_format && element->leaf_count <= 4 &&
                   !emitter->unit->options.has_unknown_image_format
               ? (SpvImageFormat)implied_formats[element->scalar][element->leaf_count]
               : SpvImageFormatUnknown;
}

spvb_id spvb_hlsl_image_type(hlsl_emitter *emitter, const hlsl_descriptor *descriptor)
{
    const hlsl_object *object = descriptor->type->object;
    hlsl_scalar channel = spvb_hlsl_channel_of(descriptor->type->element);
    bool is_storage =
        (object->flags & HLSL_OBJECT_IS_WRITABLE) || object->dimension == SpvDimSubpassData;
    uint32_t flags = (object->flags & HLSL_OBJECT_IS_ARRAYED ? SPVB_IMAGE_ARRAYED : 0) |
                     (object->flags & HLSL_OBJECT_IS_MULTISAMPLED ? SPVB_IMAGE_MULTISAMPLED : 0) |
                     (is_storage ? SPVB_IMAGE_STORAGE : 0) | SPVB_IMAGE_MAYBE_DEPTH;
    bool has_sampler =
        (object->flags & HLSL_OBJECT_HAS_SAMPLER) ||
        spvb_hlsl_find_attribute(descriptor->attributes, HLSL_ATTRIBUTE_COMBINED_IMAGE_SAMPLER);

    if (channel == HLSL_DOUBLE) {
        spvb_hlsl_fatal(emitter->unit, descriptor->span,
                        "Vulkan has no texels of 'double'; use a structured buffer for '%s'",
                        descriptor->name);
    }
    spvb_id scalar =
        spvb_hlsl_emit_type(emitter, spvb_hlsl_scalar_type(emitter->program->types, channel));
    spvb_id image = spvb_type_image(emitter->module, scalar, object->dimension, flags,
                                    format_of(emitter, descriptor));
    return has_sampler ? spvb_type_sampled_image(emitter->module, image) : image;
}
