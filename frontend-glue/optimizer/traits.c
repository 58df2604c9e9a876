#include "frontend-glue/optimizer/traits.h"

/* Whether an instruction declares a resource type, or a type that holds or points to one of
 * `resources`. */
static bool declares_resource(const spvb_map *resources, const uint32_t *instruction)
{
    uint32_t size = spvb_binary_size(instruction);

    switch (spvb_binary_opcode(instruction)) {
    case SpvOpTypeImage:
    case SpvOpTypeSampler:
    case SpvOpTypeSampledImage:
        return size > 1;
    case SpvOpTypePointer:
        return size > 3 && spvb_map_get(resources, instruction[3]);
    case SpvOpTypeArray:
    case SpvOpTypeStruct:
        for (uint32_t i = 2; i < size; i++) {
            if (spvb_map_get(resources, instruction[i])) {
                return true;
            }
        }
        return false;
    default:
        return false;
    }
}

spvb_module_traits spvb_glue_find_traits(spvb_glue *glue, spvb_words words)
{
    spvb_module_traits traits = {0};
    spvb_map resources = {0};

    SPVB_EACH_IN_BINARY (words, instruction) {
        uint32_t opcode = spvb_binary_opcode(instruction);
        uint32_t size = spvb_binary_size(instruction);

        if (opcode == SpvOpSource && size > 1 && instruction[1] == SpvSourceLanguageHLSL) {
            traits.is_own_hlsl = words.data[SPVB_GENERATOR_WORD] == 0;
            traits.is_foreign_hlsl = !traits.is_own_hlsl;
        } else if (opcode == SpvOpVariable && size > 3) {
            bool is_bound = instruction[3] == SpvStorageClassUniformConstant;
            traits.has_resource_variables |= !is_bound && spvb_map_get(&resources, instruction[1]);
        } else if (declares_resource(&resources, instruction)) {
            spvb_map_set(&glue->arena, &resources, instruction[1], true);
        }
    }
    return traits;
}
