/* Removes the capabilities and extensions that only removed code needed.
 *
 * The pass `capabilities` does not know every reason to declare one: a shader may name any, for the
 * sake of its driver. So "not needed now" is not enough. One goes only if that pass found a use for
 * it before the optimizer, and finds none after it. */
#include "optimize/optimize.h"

#include "postprocess/capabilities/needs.h"

#include <string.h>

static bool contains(const spvb_word_array *words, uint32_t word)
{
    for (uint32_t i = 0; i < words->count; i++) {
        if (words->items[i] == word) {
            return true;
        }
    }
    return false;
}

static bool offers(const char *extension, const spvb_grammar_entry *entry)
{
    const char *name = NULL;

    for (uint32_t i = 0; entry && (name = spvb_grammar_extension(entry, i)); i++) {
        if (strcmp(name, extension) == 0) {
            return true;
        }
    }
    return false;
}

/* Where several extensions offer an entry that has a capability, the capability tells which. */
static bool is_extension_used(const spvb_needs *needs, const char *extension)
{
    SPVB_EACH (needs->module, SPVB_SECTION_CAPABILITIES, each) {
        if (offers(extension,
                   spvb_grammar_find(SPVB_KIND_CAPABILITY, each->operands[each->count - 1]))) {
            return true;
        }
    }
    for (uint32_t i = 0; i < needs->used_entries.count; i++) {
        const spvb_grammar_entry *entry = needs->used_entries.items[i].entry;
        if (offers(extension, entry) &&
            !(spvb_grammar_extension(entry, 1) && spvb_grammar_capabilities(entry).count)) {
            return true;
        }
    }
    return false;
}

static bool has_more_than_shader(const spvb_module *module)
{
    SPVB_EACH_BETWEEN (module, spvb_marker(module, SPVB_SECTION_CAPABILITIES),
                       spvb_marker(module, SPVB_SECTION_IMPORTS), each) {
        if (each->opcode == SpvOpExtension ||
            (each->opcode == SpvOpCapability && each->operands[0] != SpvCapabilityShader)) {
            return true;
        }
    }
    return false;
}

void spvb_survey_features(spvb_pass *pass, spvb_used_features *before)
{
    spvb_module *module = pass->module;

    if (!has_more_than_shader(module)) {
        return;
    }
    spvb_needs needs = spvb_survey_needs(pass);
    for (uint32_t i = 0; i < needs.used_capabilities.count; i++) {
        SPVB_PUSH(&module->arena, &before->capabilities, needs.used_capabilities.items[i]);
    }
    SPVB_EACH (module, SPVB_SECTION_EXTENSIONS, each) {
        if (each->opcode == SpvOpExtension && is_extension_used(&needs, spvb_string_at(each, 0))) {
            SPVB_PUSH(&module->arena, &before->extensions, spvb_string_at(each, 0));
        }
    }
}

/* These have uses that the survey does not see: a library with no symbols, and a pointer that is
 * passed, returned or stored. */
static bool always_stays(SpvCapability capability)
{
    return capability == SpvCapabilityLinkage || capability == SpvCapabilityVariablePointers ||
           capability == SpvCapabilityVariablePointersStorageBuffer;
}

/* The pass `capabilities` adds only what the validator demands. So this declares what the text of
 * SPIR-V asks for, if the need is new, or if a capability that has gone implied it. */
static void declare_advised(const spvb_needs *after, const spvb_used_features *before)
{
    spvb_needs trimmed = spvb_start_needs(after->pass);

    for (uint32_t i = 0; i < after->advised_capabilities.count; i++) {
        SpvCapability capability = after->advised_capabilities.items[i];
        if (!spvb_was_given(&trimmed, capability) &&
            (spvb_was_given(after, capability) || !contains(&before->capabilities, capability))) {
            spvb_require_capability(after->pass, capability);
        }
    }
}

void spvb_trim_features(spvb_pass *pass, const spvb_used_features *before)
{
    if (!before->capabilities.count) {
        return;
    }
    spvb_needs after = spvb_survey_needs(pass);
    if (after.has_unknown_opcode) {
        return;
    }
    for (uint32_t i = 0; i < before->capabilities.count; i++) {
        SpvCapability capability = before->capabilities.items[i];
        if (!contains(&after.used_capabilities, capability) && !always_stays(capability)) {
            spvb_drop_capability(pass, capability);
        }
    }
    declare_advised(&after, before);
    for (uint32_t i = 0; i < before->extensions.count; i++) {
        if (!is_extension_used(&after, before->extensions.items[i])) {
            spvb_drop_extension(pass, before->extensions.items[i]);
        }
    }
}
