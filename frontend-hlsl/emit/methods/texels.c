/* Texels as l-values, and conversion between an image's four channels and HLSL's element type. */
#include "frontend-hlsl/emit/methods/methods.h"

typedef struct texel {
    const hlsl_type *type; /* Of the texture. */
    spvb_place image;
    spvb_id coordinate;
    spvb_id level;
    spvb_id sample;
} texel;

spvb_id spvb_hlsl_from_channels(hlsl_emitter *emitter, const hlsl_type *type, spvb_id channels)
{
    spvb_id wanted = spvb_hlsl_first_lanes(emitter->module, channels, type->leaf_count);

    return spvb_convert(emitter->module, spvb_hlsl_emit_type(emitter, type), wanted);
}

spvb_image_operation spvb_hlsl_texel_reader(const hlsl_object *texture)
{
    return (texture->flags & HLSL_OBJECT_IS_WRITABLE) || texture->dimension == SpvDimSubpassData
               ? SPVB_IMAGE_READ
               : SPVB_IMAGE_FETCH;
}

static spvb_id read_texel(hlsl_emitter *emitter, const void *state)
{
    const texel *at = state;
    spvb_image_options options = SPVB_IMAGE_OPTIONS_INIT;

    options.lod = at->level;
    options.sample = at->sample;
    spvb_id channels = spvb_image(emitter->module, spvb_hlsl_texel_reader(at->type->object),
                                  spvb_load(emitter->module, at->image), at->coordinate, &options);
    return spvb_hlsl_from_channels(emitter, at->type->element, channels);
}

static void write_texel(hlsl_emitter *emitter, const void *state, spvb_id value)
{
    const texel *at = state;
    const hlsl_type *element = at->type->element;
    const hlsl_type *channels =
        spvb_hlsl_with_scalar(emitter->program->types, element, spvb_hlsl_channel_of(element));
    spvb_image_options options = SPVB_IMAGE_OPTIONS_INIT;

    options.sample = at->sample;
    options.texel = spvb_convert(emitter->module, spvb_hlsl_emit_type(emitter, channels), value);
    spvb_image(emitter->module, SPVB_IMAGE_WRITE, spvb_load(emitter->module, at->image),
               at->coordinate, &options);
}

static spvb_place place_of_texel(hlsl_emitter *emitter, const void *state)
{
    const texel *at = state;

    return spvb_texel(emitter->module, at->image, at->coordinate, at->sample);
}

hlsl_reference *spvb_hlsl_texel_reference(hlsl_emitter *emitter, const hlsl_expression *access,
                                          hlsl_resource texture, const spvb_id *operands)
{
    static const hlsl_accessors accessors = {
        .load = read_texel, .store = write_texel, .place = place_of_texel};
    texel *at = HLSL_NEW(emitter->unit, texel);
    spvb_id slice = access->operand_count > 2 ? operands[1] : SPVB_NO_ID;

    at->type = access->operands[0]->type;
    at->image = spvb_hlsl_resource_place(emitter, texture);
    at->coordinate = operands[0];
    if (at->type->object->flags & HLSL_OBJECT_IS_MULTISAMPLED) {
        at->sample = slice ? slice : spvb_hlsl_word(emitter, 0);
    } else {
        at->level = slice;
    }
    return spvb_hlsl_reference_through(emitter, access->type, &accessors, at);
}
