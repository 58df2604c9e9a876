/* Descriptors, and inputs and outputs that have a location. */
#include "builder/core/annotations.h"
#include "builder/stages/stages.h"

static bool is_descriptor(const spvb_module *module, spvb_id type)
{
    SpvOp opcode = spvb_opcode_of(module, type);

    return opcode == SpvOpTypeImage || opcode == SpvOpTypeSampler ||
           opcode == SpvOpTypeSampledImage || opcode == SpvOpTypeAccelerationStructureKHR ||
           opcode == SpvOpTypeTensorARM;
}

/* The older form of a storage buffer has BufferBlock in place of Block. */
static bool check_buffer(spvb_module *module, SpvStorageClass storage, spvb_id block)
{
    if (spvb_has_decoration(module, block, SPVB_NO_MEMBER, SpvDecorationBufferBlock)) {
        spvb_remove_decoration(module, block, SPVB_NO_MEMBER, SpvDecorationBlock);
        return (storage == SpvStorageClassUniform && module->version < SPVB_SPIRV(1, 4)) ||
               spvb_fail(
                   module, SPVB_ERROR_USAGE,
                   "`type` has BufferBlock, which is for the Uniform class before SPIR-V 1.4");
    }
    return storage == SpvStorageClassStorageBuffer ||
           !spvb_holds(module, block, SPVB_HOLDS_RUNTIME_ARRAY) ||
           spvb_fail(module, SPVB_ERROR_TYPE,
                     "`type` has a runtime array, which a uniform buffer cannot have");
}

static bool check_resource(spvb_module *module, SpvStorageClass storage, spvb_id type)
{
    spvb_id one = spvb_innermost_element(module, type);

    if (!spvb_check_type(module, "type", type)) {
        return false;
    }
    if (one != type && one != spvb_part_type(module, type, 0) &&
        module->target->client == SPVB_CLIENT_VULKAN) {
        return spvb_fail(module, SPVB_ERROR_TYPE,
                         "`type` is an array of arrays, which Vulkan cannot bind");
    }
    if (storage == SpvStorageClassUniformConstant) {
        return is_descriptor(module, one) ||
               spvb_fail_type(module, "type", type,
                              "an image, a sampler, an acceleration structure or an array of such");
    }
    if (storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer) {
        return check_buffer(module, storage, one);
    }
    return spvb_fail(module, SPVB_ERROR_USAGE,
                     "`storage` must be Uniform, StorageBuffer or UniformConstant");
}

spvb_place spvb_resource(spvb_module *module, SpvStorageClass storage, spvb_id type, uint32_t set,
                         uint32_t binding)
{
    if (!spvb_enter(module, __func__) || !check_resource(module, storage, type)) {
        return SPVB_NO_PLACE;
    }
    spvb_place place = spvb_add_variable(module, NULL, storage, type, SPVB_NO_ID);
    spvb_id variable = spvb_variable_of(module, place);

    spvb_add_decoration(module, variable, SPVB_NO_MEMBER, SpvDecorationDescriptorSet, set);
    spvb_add_decoration(module, variable, SPVB_NO_MEMBER, SpvDecorationBinding, binding);
    if (spvb_opcode_of(module, type) == SpvOpTypeRuntimeArray) {
        spvb_declare(module, SpvOpCapability, SPVB_NO_ID,
                     SPVB_WORDS(SpvCapabilityRuntimeDescriptorArray));
    }
    return spvb_failed(module) ? SPVB_NO_PLACE : place;
}

spvb_place spvb_add_stage_variable(spvb_module *module, spvb_entry entry, SpvStorageClass storage,
                                   spvb_id type)
{
    spvb_place place = spvb_add_variable(module, NULL, storage, type, SPVB_NO_ID);

    /* Neither integers nor doubles can be interpolated. In SPVB_HOLDS_SIZES, a size is its own
     * bit. */
    if (entry.model == SpvExecutionModelFragment && storage == SpvStorageClassInput &&
        spvb_holds(module, type, SPVB_HOLDS_INTEGER | sizeof(double))) {
        spvb_add_decoration(module, spvb_variable_of(module, place), SPVB_NO_MEMBER,
                            SpvDecorationFlat, 0);
    }
    return spvb_failed(module) ? SPVB_NO_PLACE : place;
}

static bool has_locations(SpvExecutionModel model, SpvStorageClass storage)
{
    bool is_mesh = model == SpvExecutionModelMeshEXT || model == SpvExecutionModelMeshNV;

    return model <= SpvExecutionModelFragment || (is_mesh && storage == SpvStorageClassOutput);
}

static spvb_place add_at_location(spvb_module *module, const char *call, SpvStorageClass storage,
                                  spvb_id type, uint32_t location)
{
    spvb_entry entry = spvb_enter_stage(module, call);

    if (!entry.function || !spvb_check_value_type(module, "type", type)) {
        return SPVB_NO_PLACE;
    }
    if (!has_locations(entry.model, storage)) {
        spvb_fail(module, SPVB_ERROR_USAGE, "the entry point's stage has only built-in ones");
        return SPVB_NO_PLACE;
    }
    if (spvb_holds(module, spvb_plain_type(module, type),
                   SPVB_HOLDS_BOOL | SPVB_HOLDS_OPAQUE | SPVB_HOLDS_ADDRESS)) {
        spvb_fail_type(module, "type", type, "made of integers and floats");
        return SPVB_NO_PLACE;
    }
    spvb_place place = spvb_add_stage_variable(module, entry, storage, type);
    spvb_add_decoration(module, spvb_variable_of(module, place), SPVB_NO_MEMBER,
                        SpvDecorationLocation, location);
    SPVB_PUSH(&module->arena, &module->stages->unchecked,
              (spvb_stage_variable){.entry = entry,
                                    .variable = spvb_variable_of(module, place),
                                    .is_output = storage == SpvStorageClassOutput});
    return spvb_failed(module) ? SPVB_NO_PLACE : place;
}

spvb_place spvb_input(spvb_module *module, spvb_id type, uint32_t location)
{
    return add_at_location(module, __func__, SpvStorageClassInput, type, location);
}

spvb_place spvb_output(spvb_module *module, spvb_id type, uint32_t location)
{
    return add_at_location(module, __func__, SpvStorageClassOutput, type, location);
}
