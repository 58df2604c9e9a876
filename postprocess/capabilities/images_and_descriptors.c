/* What images and arrays of descriptors need, by their types and by how they are used. */
#include "postprocess/capabilities/needs.h"

#include "builder/core/descriptor_indexing.h"

static bool is_storage_image(spvb_image_fields image)
{
    return image.is_storage && image.dimension != SpvDimSubpassData &&
           image.dimension != SpvDimTileImageDataEXT;
}

/* spirv-val demands these only of an image that is read or written. */
static void need_for_shape(spvb_needs *needs, const spvb_instruction *user, spvb_image_fields image,
                           bool is_needed)
{
    if (image.dimension == SpvDim1D) {
        spvb_need_or_advise(needs, user, SpvCapabilityImage1D, is_needed);
    } else if (image.dimension == SpvDimRect) {
        spvb_need_or_advise(needs, user, SpvCapabilityImageRect, is_needed);
    } else if (image.dimension == SpvDimBuffer) {
        spvb_need_or_advise(needs, user, SpvCapabilityImageBuffer, is_needed);
    } else if (image.dimension == SpvDimCube && image.is_arrayed) {
        spvb_need_or_advise(needs, user, SpvCapabilityImageCubeArray, is_needed);
    }
    if (image.is_multisampled && image.is_arrayed) {
        spvb_need_or_advise(needs, user, SpvCapabilityImageMSArray, is_needed);
    }
}

static void need_for_image_type(spvb_needs *needs, spvb_instruction *type)
{
    spvb_image_fields image = spvb_image_fields_of(needs->module, type->result);
    spvb_shape texel = spvb_shape_of(needs->module, image.scalar);

    if ((texel.kind & SPVB_INTEGER) && texel.bits == 64) {
        spvb_need(needs, type, SpvCapabilityInt64ImageEXT);
    } else if (texel.kind == SPVB_FLOAT && texel.bits == 16) {
        spvb_advise(needs, type, SpvCapabilityFloat16ImageAMD);
    }
    if (is_storage_image(image)) {
        need_for_shape(needs, type, image, false);
        if (image.is_multisampled) {
            spvb_need(needs, type, SpvCapabilityStorageImageMultisample);
        }
    } else if (image.dimension == SpvDimCube && image.is_arrayed) {
        spvb_advise(needs, type, SpvCapabilitySampledCubeArray);
    }
}

static uint32_t image_operands(const spvb_instruction *access, uint32_t index)
{
    return index < access->count ? access->operands[index] : 0;
}

static void need_for_texel_access(spvb_needs *needs, spvb_instruction *access)
{
    spvb_image_fields image =
        spvb_image_fields_of(needs->module, spvb_value_type(needs->module, access->operands[0]));
    bool is_write = access->opcode == SpvOpImageWrite;

    if (!is_storage_image(image)) {
        return;
    }
    need_for_shape(needs, access, image, true);
    if (image.format == SpvImageFormatUnknown) {
        spvb_need_or_advise(needs, access,
                            is_write ? SpvCapabilityStorageImageWriteWithoutFormat
                                     : SpvCapabilityStorageImageReadWithoutFormat,
                            needs->is_vulkan);
    }
    if (image_operands(access, is_write ? 3 : 2) & SpvImageOperandsLodMask) {
        spvb_need(needs, access, SpvCapabilityImageReadWriteLodAMD);
    }
}

static void need_for_gather(spvb_needs *needs, spvb_instruction *gather)
{
    if (image_operands(gather, 3) & (SpvImageOperandsBiasMask | SpvImageOperandsLodMask)) {
        spvb_need(needs, gather, SpvCapabilityImageGatherBiasLodAMD);
    }
}

static void need_for_variable(spvb_needs *needs, spvb_instruction *variable)
{
    const spvb_module *module = needs->module;

    if (spvb_opcode_of(module, spvb_pointee(module, variable->type)) == SpvOpTypeRuntimeArray) {
        spvb_need_or_advise(needs, variable, SpvCapabilityRuntimeDescriptorArray, needs->is_vulkan);
    }
    if (variable->operands[0] == SpvStorageClassWorkgroup &&
        spvb_has_decoration(module, spvb_held_type(module, variable->type), SPVB_NO_MEMBER,
                            SpvDecorationBlock)) {
        spvb_need_or_advise(needs, variable, SpvCapabilityWorkgroupMemoryExplicitLayoutKHR,
                            needs->is_vulkan);
    }
}

/* Zero unless it points at an array of descriptors whose indexing needs a capability. */
static spvb_indexing indexing_of(const spvb_module *module, const spvb_instruction *base)
{
    if (!spvb_is_array(module, spvb_pointee(module, base->type))) {
        return (spvb_indexing){0};
    }
    return spvb_indexing_of(module, spvb_storage_class(module, base->type),
                            spvb_held_type(module, base->type));
}

static void need_for_access_chain(spvb_needs *needs, spvb_instruction *chain)
{
    const spvb_module *module = needs->module;

    if (!(spvb_wants_advice(needs) || module->has_indexed_places) || chain->count < 2 ||
        spvb_opcode_has(spvb_opcode_of(module, chain->operands[1]), SPVB_IS_CONSTANT)) {
        return;
    }
    spvb_indexing wanted = indexing_of(module, spvb_lookup(module, chain->operands[0]));
    bool is_non_uniform =
        spvb_has_decoration(module, chain->result, SPVB_NO_MEMBER, SpvDecorationNonUniform) ||
        spvb_has_decoration(module, chain->operands[1], SPVB_NO_MEMBER, SpvDecorationNonUniform);
    if (wanted.dynamic) {
        spvb_need_or_advise(needs, chain, is_non_uniform ? wanted.non_uniform : wanted.dynamic,
                            module->has_indexed_places && !needs->is_survey);
    }
}

spvb_rule *spvb_rule_for_resource(SpvOp opcode)
{
    switch (opcode) {
    case SpvOpTypeImage:
        return need_for_image_type;
    case SpvOpImageRead:
    case SpvOpImageSparseRead:
    case SpvOpImageWrite:
        return need_for_texel_access;
    case SpvOpImageGather:
    case SpvOpImageSparseGather:
        return need_for_gather;
    case SpvOpVariable:
        return need_for_variable;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        return need_for_access_chain;
    default:
        return NULL;
    }
}
