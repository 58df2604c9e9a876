/* Keeps the list of needs, chooses where there is a choice, and declares the outcome. */
#include "postprocess/capabilities/needs.h"

#include <string.h>

/* The status of a capability, as bits. */
enum {
    GIVEN = 1 << 0,   /* The input declares or implies it. */
    MISSING = 1 << 1, /* The code needs it, and it was not given. */
    IMPLIED = 1 << 2, /* By one that is missing. */
    DROPPED = 1 << 3, /* The input declared it, but its extension is denied. */
    USED = 1 << 4,    /* A survey found a use. */
    ADVISED = 1 << 5, /* A survey found a use that spirv-val does not check. */
};

/* How well a capability or an extension suits the module, from worst to best. */
typedef enum fitness {
    FOREIGN, /* A kernel's capability in a shader, or the reverse. */
    UNAVAILABLE,
    FROM_VENDOR,
    FROM_EXT,
    FROM_KHR,
    IN_CORE,
    DECLARED,
} fitness;

/* The extensions that spirv-val refuses in an older SPIR-V. The grammar does not say. */
static const struct {
    char name[44];
    uint32_t minor;
} late_extensions[] = {
    {"SPV_KHR_vulkan_memory_model", 3},
    {"SPV_QCOM_cooperative_matrix_conversion", 3},
    {"SPV_EXT_mesh_shader", 4},
    {"SPV_EXT_shader_invocation_reorder", 4},
    {"SPV_KHR_workgroup_memory_explicit_layout", 4},
    {"SPV_NV_cluster_acceleration_structure", 4},
    {"SPV_NV_linear_swept_spheres", 4},
    {"SPV_NV_shader_invocation_reorder", 4},
    {"SPV_QCOM_image_processing", 4},
    {"SPV_QCOM_image_processing2", 4},
};

static const spvb_grammar_entry *capability_entry(uint32_t capability)
{
    return spvb_grammar_find(SPVB_KIND_CAPABILITY, capability);
}

static uint32_t minor_version(const spvb_needs *needs)
{
    return needs->module->version >> 8 & 0xff;
}

static bool is_in_core(const spvb_needs *needs, const spvb_grammar_entry *entry)
{
    return entry->first_minor <= minor_version(needs);
}

static uint32_t status_of(const spvb_needs *needs, uint32_t capability)
{
    return spvb_map_get(&needs->statuses, capability);
}

/* Adds the bits `own` to the status of a capability, and `of_implied` to all that it implies. */
static void mark(spvb_needs *needs, uint32_t capability, uint32_t own, uint32_t of_implied)
{
    const spvb_grammar_entry *entry = capability_entry(capability);
    spvb_words implied = entry && of_implied ? spvb_grammar_capabilities(entry) : SPVB_NO_WORDS;

    spvb_map_set(&needs->pass->scratch, &needs->statuses, capability,
                 status_of(needs, capability) | own);
    for (size_t i = 0; i < implied.count; i++) {
        mark(needs, implied.data[i], of_implied, of_implied);
    }
}

bool spvb_was_given(const spvb_needs *needs, SpvCapability capability)
{
    return status_of(needs, capability) & GIVEN;
}

bool spvb_will_have(const spvb_needs *needs, SpvCapability capability)
{
    return status_of(needs, capability) & (GIVEN | MISSING | IMPLIED);
}

static bool any_enables(const spvb_needs *needs, const spvb_grammar_entry *entry,
                        bool (*has)(const spvb_needs *, SpvCapability))
{
    spvb_words capabilities = spvb_grammar_capabilities(entry);

    for (size_t i = 0; i < capabilities.count; i++) {
        if (has(needs, capabilities.data[i])) {
            return true;
        }
    }
    return false;
}

bool spvb_was_enabled(const spvb_needs *needs, const spvb_grammar_entry *entry)
{
    return any_enables(needs, entry, spvb_was_given);
}

void spvb_need_version(spvb_needs *needs, const spvb_instruction *user, uint32_t minor,
                       const char *feature)
{
    if (minor_version(needs) < minor) {
        spvb_refuse(needs->pass, user, "needs SPIR-V 1.%u%s%s, but the module is SPIR-V 1.%u",
                    minor, feature ? " for " : "", feature ? feature : "", minor_version(needs));
    }
}

static void check_versions(spvb_needs *needs, const spvb_instruction *user,
                           const spvb_grammar_entry *entry)
{
    if (minor_version(needs) > entry->last_minor) {
        spvb_refuse(needs->pass, user, "uses %s, which is gone after SPIR-V 1.%u",
                    spvb_grammar_name(entry), entry->last_minor);
    }
    if (!is_in_core(needs, entry)) {
        SPVB_PUSH(&needs->pass->scratch, &needs->too_new, (spvb_feature){entry, user});
    }
}

static void note_use(spvb_needs *needs, SpvCapability capability, uint32_t bit,
                     spvb_word_array *list)
{
    if (needs->is_survey && !(status_of(needs, capability) & bit)) {
        mark(needs, capability, bit, 0);
        SPVB_PUSH(&needs->pass->scratch, list, capability);
    }
}

static bool is_used(const spvb_needs *needs, SpvCapability capability)
{
    return status_of(needs, capability) & USED;
}

void spvb_use_choices(spvb_needs *needs)
{
    for (uint32_t i = 0; i < needs->choices.count; i++) {
        const spvb_grammar_entry *entry = needs->choices.items[i].entry;
        spvb_words candidates = spvb_grammar_capabilities(entry);
        bool is_enabled = any_enables(needs, entry, is_used);

        for (size_t j = 0; !is_enabled && j < candidates.count; j++) {
            if (spvb_was_given(needs, candidates.data[j])) {
                note_use(needs, candidates.data[j], USED, &needs->used_capabilities);
            }
        }
    }
}

void spvb_need(spvb_needs *needs, const spvb_instruction *user, SpvCapability capability)
{
    note_use(needs, capability, USED, &needs->used_capabilities);
    if (status_of(needs, capability) & (GIVEN | MISSING)) {
        return;
    }
    if (needs->memory_model != SpvMemoryModelVulkan && !needs->vulkan_model_user &&
        (capability == SpvCapabilityVulkanMemoryModel ||
         (capability == SpvCapabilityCooperativeMatrixKHR &&
          needs->memory_model != SpvMemoryModelOpenCL))) {
        needs->vulkan_model_user = user;
    }
    mark(needs, capability, MISSING, IMPLIED);
    SPVB_PUSH(&needs->pass->scratch, &needs->missing,
              (spvb_feature){capability_entry(capability), user});
}

void spvb_need_or_advise(spvb_needs *needs, const spvb_instruction *user, SpvCapability capability,
                         bool is_needed)
{
    if (is_needed || needs->takes_advice || (status_of(needs, capability) & DROPPED)) {
        spvb_need(needs, user, capability);
    } else {
        note_use(needs, capability, USED, &needs->used_capabilities);
        note_use(needs, capability, ADVISED, &needs->advised_capabilities);
    }
}

void spvb_advise(spvb_needs *needs, const spvb_instruction *user, SpvCapability capability)
{
    spvb_need_or_advise(needs, user, capability, false);
}

void spvb_need_entry(spvb_needs *needs, const spvb_instruction *user,
                     const spvb_grammar_entry *entry)
{
    if (!entry || !(entry->flags & SPVB_HAS_REQUIREMENTS) ||
        spvb_map_get(&needs->noted, (uintptr_t)entry)) {
        return;
    }
    spvb_words capabilities = spvb_grammar_capabilities(entry);

    spvb_map_set(&needs->pass->scratch, &needs->noted, (uintptr_t)entry, true);
    if (needs->is_survey) {
        SPVB_PUSH(&needs->pass->scratch, &needs->used_entries, (spvb_feature){entry, user});
    }
    if (capabilities.count == 1) {
        spvb_need(needs, user, capabilities.data[0]);
    } else if (capabilities.count) {
        SPVB_PUSH(&needs->pass->scratch, &needs->choices, (spvb_feature){entry, user});
    }
    check_versions(needs, user, entry);
}

static uint32_t first_minor_of(const char *extension)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(late_extensions); i++) {
        if (strcmp(extension, late_extensions[i].name) == 0) {
            return late_extensions[i].minor;
        }
    }
    return 0;
}

static fitness extension_fitness(const spvb_needs *needs, const char *extension)
{
    if (spvb_denies_extension(needs->pass, extension) ||
        first_minor_of(extension) > minor_version(needs)) {
        return UNAVAILABLE;
    }
    if (spvb_declares_extension(needs->pass, extension)) {
        return DECLARED;
    }
    /* More drivers take this one than the EXT that it became. */
    if (strstr(extension, "_KHR_") ||
        strcmp(extension, "SPV_NV_shader_subgroup_partitioned") == 0) {
        return FROM_KHR;
    }
    return strstr(extension, "_EXT_") ? FROM_EXT : FROM_VENDOR;
}

/* NULL if no extension offers the entry. */
static const char *best_extension(const spvb_needs *needs, const spvb_grammar_entry *entry)
{
    const char *best = spvb_grammar_extension(entry, 0);
    const char *other = NULL;

    for (uint32_t i = 1; (other = spvb_grammar_extension(entry, i)); i++) {
        best = extension_fitness(needs, other) > extension_fitness(needs, best) ? other : best;
    }
    return best;
}

static bool is_foreign(const spvb_needs *needs, uint32_t capability)
{
    if (needs->memory_model != SpvMemoryModelOpenCL) {
        return capability == SpvCapabilityKernel || capability == SpvCapabilityAddresses;
    }
    spvb_words implied = spvb_grammar_capabilities(capability_entry(capability));
    return capability == SpvCapabilityShader ||
           (implied.count && is_foreign(needs, implied.data[0]));
}

static fitness capability_fitness(const spvb_needs *needs, uint32_t capability)
{
    const spvb_grammar_entry *entry = capability_entry(capability);
    const char *extension = best_extension(needs, entry);

    if (is_foreign(needs, capability) || spvb_target_lacks(needs->module, capability)) {
        return FOREIGN;
    }
    if (capability == SpvCapabilityLongVectorEXT) {
        /* It is opt-in, and wide-vectors has declared it if it is on. */
        return UNAVAILABLE;
    }
    if (is_in_core(needs, entry)) {
        return IN_CORE;
    }
    return extension ? extension_fitness(needs, extension) : UNAVAILABLE;
}

/* Takes the fittest of the capabilities that enable an entry, and of equals the first. But
 * RayQueryKHR wins a tie: a ray tracing stage would have its own capability already, and leave no
 * choice. */
static void choose_capability(spvb_needs *needs, spvb_feature choice)
{
    spvb_words candidates = spvb_grammar_capabilities(choice.entry);
    uint32_t best = candidates.data[0];

    for (size_t i = 1; i < candidates.count; i++) {
        bool wins_ties = candidates.data[i] == SpvCapabilityRayQueryKHR;
        if (capability_fitness(needs, candidates.data[i]) + wins_ties >
            capability_fitness(needs, best)) {
            best = candidates.data[i];
        }
    }
    spvb_need(needs, choice.user, best);
}

/* Whether an entry is no newer than a capability that enables it. The extension that offers that
 * capability then offers the entry too. */
static bool comes_with_capability(const spvb_needs *needs, const spvb_grammar_entry *entry)
{
    spvb_words capabilities = spvb_grammar_capabilities(entry);

    for (size_t i = 0; i < capabilities.count; i++) {
        if (spvb_will_have(needs, capabilities.data[i]) &&
            capability_entry(capabilities.data[i])->first_minor >= entry->first_minor) {
            return true;
        }
    }
    return false;
}

static void require_extension(spvb_needs *needs, spvb_feature feature, const char *extension)
{
    if (spvb_denies_extension(needs->pass, extension)) {
        spvb_refuse(needs->pass, feature.user, "needs %s for %s, but that extension is denied",
                    extension, spvb_grammar_name(feature.entry));
    }
    spvb_need_version(needs, feature.user, first_minor_of(extension), extension);
    spvb_require_extension(needs->pass, extension);
}

static void make_available(spvb_needs *needs, spvb_feature feature)
{
    const spvb_grammar_entry *entry = feature.entry;
    const char *extension = best_extension(needs, entry);
    bool is_capability = entry == capability_entry(entry->value);

    if (extension) {
        require_extension(needs, feature, extension);
    } else if (entry->first_minor != SPVB_NO_VERSION &&
               (is_capability || !comes_with_capability(needs, entry))) {
        bool is_opcode = entry == spvb_grammar_opcode(feature.user->opcode);
        spvb_need_version(needs, feature.user, entry->first_minor,
                          is_opcode ? NULL : spvb_grammar_name(entry));
    }
}

/* Features that only one extension offers go first. That extension may then serve those that have
 * a choice. */
static void declare_extensions(spvb_needs *needs)
{
    for (int has_choice = 0; has_choice <= 1; has_choice++) {
        for (uint32_t i = 0; i < needs->too_new.count; i++) {
            spvb_feature feature = needs->too_new.items[i];
            if ((spvb_grammar_extension(feature.entry, 1) != NULL) == has_choice) {
                make_available(needs, feature);
            }
        }
    }
}

void spvb_meet_needs(spvb_needs *needs)
{
    for (uint32_t i = 0; i < needs->choices.count; i++) {
        if (!any_enables(needs, needs->choices.items[i].entry, spvb_will_have)) {
            choose_capability(needs, needs->choices.items[i]);
        }
    }
    for (uint32_t i = 0; i < needs->missing.count; i++) {
        spvb_feature feature = needs->missing.items[i];
        uint32_t capability = feature.entry->value;
        /* These say what kind of module it is, and tools look for them by name. */
        bool is_basic = capability == SpvCapabilityShader || capability == SpvCapabilityKernel;

        if (spvb_target_lacks(needs->module, capability)) {
            spvb_refuse(needs->pass, feature.user,
                        "needs the capability %s, which %s does not have",
                        spvb_grammar_name(feature.entry), needs->module->target->name);
        }
        check_versions(needs, feature.user, feature.entry);
        if (is_basic || !(status_of(needs, capability) & IMPLIED)) {
            spvb_require_capability(needs->pass, capability);
        }
    }
    if (needs->memory_model == SpvMemoryModelOpenCL) {
        spvb_require_capability(needs->pass, SpvCapabilityKernel);
    }
    declare_extensions(needs);
}

/* Notes a declared capability, or removes it if its extension is denied, or if it is one of the
 * core that the target lacks. If the code needs it after all, it is found missing, and that is
 * refused. */
static void read_capability(spvb_needs *needs, spvb_instruction *declaration)
{
    uint32_t capability = declaration->operands[declaration->count - 1];
    const spvb_grammar_entry *entry = capability_entry(capability);
    const char *extension =
        entry && !is_in_core(needs, entry) ? best_extension(needs, entry) : NULL;

    bool is_denied = extension && spvb_denies_extension(needs->pass, extension);

    if (is_denied || (entry && entry->first_minor != SPVB_NO_VERSION &&
                      spvb_target_lacks(needs->module, capability))) {
        mark(needs, capability, DROPPED, 0);
        needs->has_denied_capability |= is_denied;
        spvb_unlink(needs->module, declaration);
        spvb_note_change(needs->pass, "capabilities removed");
        return;
    }
    mark(needs, capability, GIVEN, GIVEN);
    if (entry) {
        check_versions(needs, declaration, entry);
    }
}

spvb_needs spvb_start_needs(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    const spvb_instruction *models = spvb_section_end(module, SPVB_SECTION_MEMORY_MODEL);
    spvb_needs needs = {.pass = pass,
                        .module = module,
                        .addressing_model = models->operands[0],
                        .memory_model = models->operands[1],
                        .is_vulkan = module->target->client == SPVB_CLIENT_VULKAN};

    for (const char **denied = module->denied_extensions; *denied; denied++) {
        spvb_drop_extension(pass, *denied);
    }
    SPVB_EACH (module, SPVB_SECTION_CAPABILITIES, declaration) {
        if (spvb_grammar_opcode(declaration->opcode)) {
            read_capability(&needs, declaration);
        }
    }
    /* A loaded module may be valid with Shader only implied, as by Geometry. A frontend that
     * declares Geometry alone has just named one capability, and leaves the rest to this pass. */
    bool has_shader = module->was_loaded ? spvb_was_given(&needs, SpvCapabilityShader)
                                         : spvb_declares_capability(pass, SpvCapabilityShader);
    needs.takes_advice = !has_shader && needs.memory_model != SpvMemoryModelOpenCL;
    return needs;
}
