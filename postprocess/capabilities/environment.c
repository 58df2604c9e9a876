/* The capabilities that a target's environment lacks. For Vulkan they are the ones that its
 * registry, vk.xml, does not list. A list of those that it has would refuse each new one. */
#include "postprocess/capabilities/needs.h"

#include <string.h>

/* Those of OpenGL, and those for kernels that the grammar does not derive from Kernel. Linkage is
 * let through: such a module is for a linker, and not yet for Vulkan. */
static const SpvCapability not_in_vulkan[] = {
    SpvCapabilityAtomicStorage,
    SpvCapabilitySampledRect,
    SpvCapabilityBindlessTextureNV,
    SpvCapabilityBitInstructions,
    SpvCapabilityOptNoneEXT,
    SpvCapabilityArithmeticFenceEXT,
    SpvCapabilityGroupUniformArithmeticKHR,
};

static bool implies(uint32_t capability, SpvCapability implied)
{
    const spvb_grammar_entry *entry = spvb_grammar_find(SPVB_KIND_CAPABILITY, capability);
    spvb_words bases = entry ? spvb_grammar_capabilities(entry) : SPVB_NO_WORDS;

    return capability == (uint32_t)implied || (bases.count && implies(bases.data[0], implied));
}

static bool is_from_intel(uint32_t capability)
{
    const spvb_grammar_entry *entry = spvb_grammar_find(SPVB_KIND_CAPABILITY, capability);
    const char *name = entry ? spvb_grammar_name(entry) : "";

    return strstr(name, "INTEL") || strstr(name, "ALTERA");
}

static bool does_vulkan_lack(uint32_t capability)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(not_in_vulkan); i++) {
        if (implies(capability, not_in_vulkan[i])) {
            return true;
        }
    }
    return is_from_intel(capability) && capability != SpvCapabilityIntegerFunctions2INTEL;
}

bool spvb_target_lacks(const spvb_module *module, uint32_t capability)
{
    spvb_client client = module->target->client;

    if (client == SPVB_CLIENT_NONE || client == SPVB_CLIENT_OPENCL) {
        return client == SPVB_CLIENT_OPENCL && implies(capability, SpvCapabilityMatrix);
    }
    return implies(capability, SpvCapabilityKernel) ||
           implies(capability, SpvCapabilityAddresses) ||
           (client == SPVB_CLIENT_VULKAN && does_vulkan_lack(capability));
}
