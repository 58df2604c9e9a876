/* spvb_image: chooses the opcode and the image operands for an access that has been checked. */
#include "builder/images/access.h"
#include "builder/flow/functions.h"
#include "support/sized.h"

/* Long enough for an image, a coordinate, a depth reference, a mask and its parameters. */
typedef struct operand_list {
    uint32_t words[12];
    size_t count;
} operand_list;

static void append(operand_list *list, spvb_id id)
{
    if (id) {
        list->words[list->count++] = id;
    }
}

static spvb_id vector_of(spvb_module *module, spvb_id scalar, uint32_t count)
{
    return spvb_shape_type(module, (spvb_shape){.scalar = scalar, .lanes = count > 1 ? count : 0});
}

/* The image as the operation wants it: combined with its sampler, or extracted from a sampled
 * image. */
static spvb_id image_operand(spvb_module *module, const spvb_image_access *access)
{
    bool wants_sampler = access->operation == SPVB_IMAGE_SAMPLE ||
                         access->operation == SPVB_IMAGE_GATHER ||
                         access->operation == SPVB_IMAGE_QUERY_LOD;

    if (wants_sampler == access->has_own_sampler) {
        return access->image;
    }
    if (!wants_sampler) {
        return spvb_try_code(module, SpvOpImage, access->type, SPVB_WORDS(access->image));
    }
    spvb_id type =
        spvb_declare(module, SpvOpTypeSampledImage, SPVB_NO_ID, SPVB_WORDS(access->type));
    return spvb_try_code(module, SpvOpSampledImage, type,
                         SPVB_WORDS(access->image, access->options.sampler));
}

/* The texel to write. Vulkan wants a value for each channel of the image's format and ignores any
 * more, so for an image with a format it is padded to four. */
static spvb_id whole_texel(spvb_module *module, const spvb_image_access *access)
{
    spvb_id texel = access->options.texel;
    uint32_t lanes = spvb_shape_of(module, spvb_value_type(module, texel)).lanes;
    operand_list parts = {0};

    append(&parts, lanes == 1 ? spvb_part_of(module, texel, 0) : texel);
    if (!access->has_format) {
        return parts.words[0];
    }
    for (uint32_t filled = lanes ? lanes : 1; filled < 4; filled++) {
        append(&parts, spvb_scalar_constant(module, access->scalar, 0));
    }
    return spvb_compose(module, vector_of(module, access->scalar, 4),
                        (spvb_words){parts.words, parts.count});
}

static void fill_in_defaults(spvb_module *module, spvb_image_access *access)
{
    spvb_image_options *set = &access->options;
    bool needs_lod =
        access->operation == SPVB_IMAGE_FETCH || access->operation == SPVB_IMAGE_QUERY_SIZE;

    if (needs_lod && !set->lod && (access->traits & SPVB_TRAIT_LEVELS)) {
        set->lod = spvb_word_constant(module, 0);
    }
    if (access->operation == SPVB_IMAGE_GATHER && !set->channel && !set->depth_reference) {
        set->channel = spvb_word_constant(module, 0);
    }
    if (access->dimension == SpvDimSubpassData) {
        access->coordinate =
            spvb_splat_bits(module, vector_of(module, spvb_word_type(module), 2), 0);
    }
    if (set->texel) {
        set->texel = whole_texel(module, access);
    }
}

static SpvImageOperandsMask offset_kind(const spvb_module *module, spvb_id offset)
{
    if (spvb_opcode_of(module, spvb_value_type(module, offset)) == SpvOpTypeArray) {
        return SpvImageOperandsConstOffsetsMask;
    }
    return spvb_when_known(module, offset) == SPVB_KNOWN_WHEN_RUN ? SpvImageOperandsOffsetMask
                                                                  : SpvImageOperandsConstOffsetMask;
}

/* The mask, and then its parameters in the order of their bits. */
static void append_image_operands(spvb_module *module, const spvb_image_options *set,
                                  operand_list *list)
{
    const struct {
        SpvImageOperandsMask bit;
        spvb_id value;
    } parameters[] = {
        {SpvImageOperandsBiasMask, set->bias},
        {SpvImageOperandsLodMask, set->lod},
        {SpvImageOperandsGradMask, set->gradient_x},
        {SpvImageOperandsGradMask, set->gradient_y},
        {offset_kind(module, set->offset), set->offset},
        {SpvImageOperandsSampleMask, set->sample},
        {SpvImageOperandsMinLodMask, set->minimum_lod},
    };
    uint32_t *mask = &list->words[list->count++];

    for (size_t i = 0; i < SPVB_COUNT_OF(parameters); i++) {
        *mask |= parameters[i].value ? parameters[i].bit : 0;
        append(list, parameters[i].value);
    }
    list->count -= *mask == 0;
}

static SpvOp texel_opcode(const spvb_image_access *access)
{
    enum {
        PLAIN,
        SPARSE,
        PROJECTIVE
    };
    /* By variant, then whether it compares, then whether its level is explicit. */
    static const uint16_t samples[3][2][2] = {
        {{SpvOpImageSampleImplicitLod, SpvOpImageSampleExplicitLod},
         {SpvOpImageSampleDrefImplicitLod, SpvOpImageSampleDrefExplicitLod}},
        {{SpvOpImageSparseSampleImplicitLod, SpvOpImageSparseSampleExplicitLod},
         {SpvOpImageSparseSampleDrefImplicitLod, SpvOpImageSparseSampleDrefExplicitLod}},
        {{SpvOpImageSampleProjImplicitLod, SpvOpImageSampleProjExplicitLod},
         {SpvOpImageSampleProjDrefImplicitLod, SpvOpImageSampleProjDrefExplicitLod}}};
    static const uint16_t gathers[2][2] = {{SpvOpImageGather, SpvOpImageDrefGather},
                                           {SpvOpImageSparseGather, SpvOpImageSparseDrefGather}};
    const spvb_image_options *set = &access->options;
    int variant = set->residency ? SPARSE : PLAIN;
    bool compares = set->depth_reference != SPVB_NO_ID;

    switch (access->operation) {
    case SPVB_IMAGE_SAMPLE:
        return samples[set->is_projective ? PROJECTIVE : variant][compares]
                      [set->lod || set->gradient_x];
    case SPVB_IMAGE_GATHER:
        return gathers[variant][compares];
    case SPVB_IMAGE_FETCH:
        return variant == SPARSE ? SpvOpImageSparseFetch : SpvOpImageFetch;
    case SPVB_IMAGE_READ:
        return variant == SPARSE ? SpvOpImageSparseRead : SpvOpImageRead;
    default:
        return SpvOpImageWrite;
    }
}

static spvb_id access_texels(spvb_module *module, const spvb_image_access *access,
                             operand_list *operands)
{
    const spvb_image_options *set = &access->options;
    bool is_one_number = access->operation == SPVB_IMAGE_SAMPLE && set->depth_reference;
    spvb_id type =
        set->texel ? SPVB_NO_ID : vector_of(module, access->scalar, is_one_number ? 1 : 4);

    append(operands, set->depth_reference);
    append(operands, set->channel);
    append(operands, set->texel);
    append_image_operands(module, set, operands);
    if (set->residency) {
        type = spvb_declare(module, SpvOpTypeStruct, SPVB_NO_ID,
                            SPVB_WORDS(spvb_word_type(module), type));
    }
    spvb_id result = spvb_try_code(module, texel_opcode(access), type,
                                   (spvb_words){operands->words, operands->count});
    if (!set->residency) {
        return result;
    }
    *set->residency = spvb_part_of(module, result, 0);
    return spvb_part_of(module, result, 1);
}

static spvb_id query(spvb_module *module, SpvOp opcode, spvb_id scalar, uint32_t count,
                     const operand_list *operands)
{
    return spvb_try_code(module, opcode, vector_of(module, scalar, count),
                         (spvb_words){operands->words, operands->count});
}

static spvb_id emit_access(spvb_module *module, const spvb_image_access *access)
{
    uint32_t sides = access->dimension == SpvDimCube ? 2 : access->axes;
    operand_list operands = {0};

    append(&operands, image_operand(module, access));
    append(&operands, access->coordinate);
    switch (access->operation) {
    case SPVB_IMAGE_QUERY_LOD:
        return query(module, SpvOpImageQueryLod,
                     spvb_declare(module, SpvOpTypeFloat, SPVB_NO_ID, SPVB_WORDS(32)), 2,
                     &operands);
    case SPVB_IMAGE_QUERY_SIZE:
        append(&operands, access->options.lod);
        return query(module, access->options.lod ? SpvOpImageQuerySizeLod : SpvOpImageQuerySize,
                     spvb_word_type(module), sides + access->is_arrayed, &operands);
    case SPVB_IMAGE_QUERY_LEVELS:
        return query(module, SpvOpImageQueryLevels, spvb_word_type(module), 1, &operands);
    case SPVB_IMAGE_QUERY_SAMPLES:
        return query(module, SpvOpImageQuerySamples, spvb_word_type(module), 1, &operands);
    default:
        return access_texels(module, access, &operands);
    }
}

spvb_id spvb_image(spvb_module *module, spvb_image_operation operation, spvb_id image,
                   spvb_id coordinate, const spvb_image_options *options)
{
    spvb_image_access access = {.operation = operation, .image = image, .coordinate = coordinate};
    spvb_image_options *set = &access.options;

    spvb_widen(set, sizeof *set, options);
    if (set->residency) {
        *set->residency = SPVB_NO_ID;
    }
    if (!spvb_enter(module, __func__)) {
        return SPVB_NO_ID;
    }
    if (options && !set->size) {
        return spvb_fail(module, SPVB_ERROR_OPTION,
                         "`options` must start from SPVB_IMAGE_OPTIONS_INIT");
    }
    if (!spvb_check_image_access(module, &access)) {
        return SPVB_NO_ID;
    }
    if (operation == SPVB_IMAGE_QUERY_LOD ||
        (operation == SPVB_IMAGE_SAMPLE && !set->lod && !set->gradient_x)) {
        spvb_note_stage_need(module, SPVB_NEEDS_DERIVATIVES);
    }
    fill_in_defaults(module, &access);
    return emit_access(module, &access);
}
