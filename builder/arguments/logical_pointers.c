/* What a shader may do with a logical pointer, that is, any pointer but a buffer's address (2.16.1,
 * "Logical addressing"). */
#include "builder/arguments/checks.h"

/* The storage class of a shader's logical pointer type. SpvStorageClassMax for any other type, and
 * for a target without these rules. */
static SpvStorageClass logical_class(const spvb_module *module, spvb_id type)
{
    SpvStorageClass storage = spvb_storage_class(module, type);
    spvb_client client = module->target->client;
    bool is_shader = client == SPVB_CLIENT_VULKAN || client == SPVB_CLIENT_OPENGL;

    return is_shader && storage != SpvStorageClassPhysicalStorageBuffer ? storage
                                                                        : SpvStorageClassMax;
}

static bool declare(spvb_module *module, SpvCapability capability)
{
    spvb_declare(module, SpvOpCapability, SPVB_NO_ID, SPVB_WORDS(capability));
    return !spvb_failed(module);
}

bool spvb_check_variable_pointer(spvb_module *module, const char *parameter, spvb_id type)
{
    switch (logical_class(module, type)) {
    case SpvStorageClassMax:
        return true;
    case SpvStorageClassStorageBuffer:
        return declare(module, SpvCapabilityVariablePointersStorageBuffer);
    case SpvStorageClassWorkgroup:
        return declare(module, SpvCapabilityVariablePointers);
    default:
        return spvb_fail_type(module, parameter, type,
                              "no pointer, or one into a storage buffer or a workgroup's memory");
    }
}

bool spvb_check_pointer_argument(spvb_module *module, const char *parameter, spvb_id argument)
{
    const spvb_instruction *pointer = spvb_lookup(module, argument);
    bool is_whole =
        spvb_opcode_is_variable(pointer->opcode) || pointer->opcode == SpvOpFunctionParameter;

    switch (logical_class(module, pointer->type)) {
    case SpvStorageClassFunction:
    case SpvStorageClassPrivate:
        return is_whole ||
               spvb_fail(module, SPVB_ERROR_USAGE,
                         "`%s` must be a whole variable; copy the part to one, and back",
                         parameter);
    case SpvStorageClassWorkgroup:
        return is_whole || spvb_check_variable_pointer(module, parameter, pointer->type);
    case SpvStorageClassAtomicCounter:
    case SpvStorageClassTileImageEXT:
    case SpvStorageClassUniformConstant:
        return true;
    default:
        return spvb_check_variable_pointer(module, parameter, pointer->type);
    }
}
