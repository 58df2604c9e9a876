#include "frontend-glue/traits.h"

#include "frontend-hlsl/driver.h"

#include <string.h>

bool spvb_glue_declares_resource(const spvb_map *resources, const uint32_t *instruction)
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

/* The HLSL frontend leaves its requests as the strings of OpSourceExtension. */
static void note_request(spvb_glue *glue, const char *request, spvb_module_traits *traits)
{
    size_t prefix = strlen(SPVB_ASKS_FOR_PASS);

    if (strncmp(request, SPVB_ASKS_FOR_PASS, prefix) == 0) {
        SPVB_PUSH(&glue->arena, &traits->passes, request + prefix);
    }
    traits->wants_vulkan_model |= strcmp(request, SPVB_WANTS_VULKAN_MEMORY_MODEL) == 0;
    traits->wants_legalization |= strcmp(request, SPVB_WANTS_LEGALIZATION) == 0;
    traits->needs_legalization |= strcmp(request, SPVB_NEEDS_LEGALIZATION) == 0;
    traits->preserves_bindings |= strcmp(request, SPVB_PRESERVES_BINDINGS) == 0;
    traits->preserves_interface |= strcmp(request, SPVB_PRESERVES_INTERFACE) == 0;
}

/* Another tool's HLSL may need legalization with no sign of it. spvb's own says when it does. */
static bool is_foreign(spvb_words words)
{
    return words.data[SPVB_GENERATOR_WORD] != 0;
}

spvb_module_traits spvb_glue_find_traits(spvb_glue *glue, spvb_words words)
{
    spvb_module_traits traits = {0};
    spvb_map resources = {0};

    SPVB_EACH_IN_BINARY (words, instruction) {
        uint32_t opcode = spvb_binary_opcode(instruction);
        uint32_t size = spvb_binary_size(instruction);

        if (opcode == SpvOpSource && size > 1) {
            traits.is_foreign_hlsl |= instruction[1] == SpvSourceLanguageHLSL && is_foreign(words);
        } else if (opcode == SpvOpSourceExtension) {
            note_request(glue, spvb_binary_string(&glue->arena, instruction, 1), &traits);
        } else if (opcode == SpvOpVariable && size > 3) {
            bool is_bound = instruction[3] == SpvStorageClassUniformConstant;
            traits.has_resource_variables |= !is_bound && spvb_map_get(&resources, instruction[1]);
        } else if (spvb_glue_declares_resource(&resources, instruction)) {
            spvb_map_set(&glue->arena, &resources, instruction[1], true);
        }
    }
    return traits;
}
