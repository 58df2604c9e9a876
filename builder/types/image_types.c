/* The public calls that make image types. */
#include "builder/types/types.h"

enum {
    IMAGE_FLAGS = 2 * SPVB_IMAGE_STORAGE - 1,
};

/* The rules of Vulkan's "Standalone SPIR-V Validation". Channels of 16-bit floats come with an
 * extension of AMD's. */
static bool check_channels(spvb_module *module, spvb_shape channel, SpvImageFormat format)
{
    bool is_float = channel.kind == SPVB_FLOAT;
    bool is_of_floats = format < SpvImageFormatRgba32i;
    bool is_of_longs = format == SpvImageFormatR64i || format == SpvImageFormatR64ui;

    if (channel.bits != 32 && channel.bits != (is_float ? 16 : 64)) {
        return spvb_fail_type(module, "scalar", channel.scalar,
                              "a float of 16 or 32 bits, or an integer of 32 or 64");
    }
    return format == SpvImageFormatUnknown ||
           (is_float == is_of_floats && (channel.bits == 64) == is_of_longs) ||
           spvb_fail(module, SPVB_ERROR_TYPE, "`format`, %s, is not read as %s",
                     spvb_grammar_name(spvb_grammar_find(SPVB_KIND_IMAGE_FORMAT, format)),
                     spvb_type_name(module, channel.scalar).text);
}

spvb_id spvb_type_image(spvb_module *module, spvb_id scalar, SpvDim dimension, uint32_t flags,
                        SpvImageFormat format)
{
    if (!spvb_enter(module, __func__) || !spvb_check_type(module, "scalar", scalar) ||
        !spvb_check_enumerant(module, "dimension", SPVB_KIND_DIM, dimension) ||
        !spvb_check_enumerant(module, "format", SPVB_KIND_IMAGE_FORMAT, format)) {
        return SPVB_NO_ID;
    }
    spvb_shape shape = spvb_shape_of(module, scalar);
    if (shape.scalar != scalar || !(shape.kind & SPVB_NUMERIC)) {
        return spvb_fail_type(module, "scalar", scalar, "an integer or a float");
    }
    if (flags & ~(uint32_t)IMAGE_FLAGS) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "`flags` has unknown bits");
    }
    if (dimension == SpvDimSubpassData &&
        (format != SpvImageFormatUnknown || flags & SPVB_IMAGE_ARRAYED)) {
        return spvb_fail(module, SPVB_ERROR_USAGE, "a subpass input has no `format` and no layers");
    }
    if (module->target->client == SPVB_CLIENT_VULKAN && !check_channels(module, shape, format)) {
        return SPVB_NO_ID;
    }
    uint32_t depth = flags & SPVB_IMAGE_MAYBE_DEPTH ? 2 : 0;
    bool is_storage = (flags & SPVB_IMAGE_STORAGE) || dimension == SpvDimSubpassData;

    return spvb_declare(module, SpvOpTypeImage, SPVB_NO_ID,
                        SPVB_WORDS(scalar, dimension, flags & SPVB_IMAGE_DEPTH ? 1 : depth,
                                   (flags & SPVB_IMAGE_ARRAYED) != 0,
                                   (flags & SPVB_IMAGE_MULTISAMPLED) != 0, is_storage ? 2 : 1,
                                   format));
}

spvb_id spvb_type_sampled_image(spvb_module *module, spvb_id image)
{
    if (!spvb_enter(module, __func__) || !spvb_check_type(module, "image", image)) {
        return SPVB_NO_ID;
    }
    spvb_image_fields fields = spvb_image_fields_of(module, image);
    if (!fields.scalar || fields.is_storage) {
        return spvb_fail_type(module, "image", image, "an image that is not a storage image");
    }
    return spvb_declare(module, SpvOpTypeSampledImage, SPVB_NO_ID, SPVB_WORDS(image));
}
