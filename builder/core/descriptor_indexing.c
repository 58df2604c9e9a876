/* The capabilities for indexing each kind of descriptor array. */
#include "builder/core/descriptor_indexing.h"

#include "builder/core/annotations.h"
#include "builder/core/query.h"

#define INDEXING(kind)                                                                             \
    ((spvb_indexing){SpvCapability##kind##ArrayDynamicIndexing,                                    \
                     SpvCapability##kind##ArrayNonUniformIndexing})

static spvb_indexing indexing_of_opaque(const spvb_module *module, spvb_id type)
{
    SpvOp opcode = spvb_opcode_of(module, type);
    spvb_image_fields image = spvb_image_fields_of(
        module, opcode == SpvOpTypeSampledImage ? spvb_lookup(module, type)->operands[0] : type);

    if (!image.scalar) {
        return opcode == SpvOpTypeSampler ? INDEXING(SampledImage) : (spvb_indexing){0};
    }
    if (image.dimension == SpvDimSubpassData) {
        return INDEXING(InputAttachment);
    }
    if (image.dimension == SpvDimBuffer) {
        return image.is_storage ? INDEXING(StorageTexelBuffer) : INDEXING(UniformTexelBuffer);
    }
    return image.is_storage ? INDEXING(StorageImage) : INDEXING(SampledImage);
}

spvb_indexing spvb_indexing_of(const spvb_module *module, SpvStorageClass storage, spvb_id element)
{
    if (storage == SpvStorageClassUniformConstant) {
        return indexing_of_opaque(module, element);
    }
    if (storage != SpvStorageClassUniform && storage != SpvStorageClassStorageBuffer) {
        return (spvb_indexing){0};
    }
    if (spvb_has_decoration(module, element, SPVB_NO_MEMBER, SpvDecorationBlock)) {
        return storage == SpvStorageClassUniform ? INDEXING(UniformBuffer)
                                                 : INDEXING(StorageBuffer);
    }
    bool is_buffer = spvb_has_decoration(module, element, SPVB_NO_MEMBER, SpvDecorationBufferBlock);
    return is_buffer ? INDEXING(StorageBuffer) : (spvb_indexing){0};
}
