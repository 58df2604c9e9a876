/* The capabilities, extensions and version that a module needs, as this folder collects them.
 *
 * A capability that spirv-val demands is *needed*, and always added. One that only the text of
 * SPIR-V or Vulkan asks for is *advised*. A module that spirv-val accepts must not change, so
 * advice is taken only in a shader that is invalid anyway, since it does not even declare
 * Shader. */
#ifndef SPVB_POSTPROCESS_CAPABILITIES_NEEDS_H
#define SPVB_POSTPROCESS_CAPABILITIES_NEEDS_H

#include "postprocess/extensions.h"

/* The grammar's entry for an opcode or an enumerant, and the first instruction that uses it. */
typedef struct spvb_feature {
    const spvb_grammar_entry *entry;
    const spvb_instruction *user;
} spvb_feature;

typedef SPVB_ARRAY(spvb_feature) spvb_feature_array;

typedef struct spvb_needs {
    spvb_pass *pass;
    spvb_module *module;
    SpvAddressingModel addressing_model;
    SpvMemoryModel memory_model;
    bool is_vulkan;
    bool takes_advice;
    /* The input declared one whose extension the options deny, so it was removed. */
    bool has_denied_capability;
    /* The first instruction that needs Vulkan's memory model, if the module has another. */
    const spvb_instruction *vulkan_model_user;

    spvb_map statuses;          /* A capability -> bits such as GIVEN in needs.c. */
    spvb_map noted;             /* The entries that spvb_need_entry has seen. */
    spvb_feature_array missing; /* Capabilities that the input lacks. */
    spvb_feature_array choices; /* Entries that any of several capabilities enables. */
    spvb_feature_array too_new; /* Entries that the module's version lacks. */

    /* Only a survey fills these. They have what the code uses, whether it is declared or not. */
    bool is_survey;
    bool has_unknown_opcode;
    spvb_word_array used_capabilities;
    spvb_word_array advised_capabilities; /* Some of those. */
    spvb_feature_array used_entries;
} spvb_needs;

/* Reads what the module declares, and removes what a denied extension brought. */
spvb_needs spvb_start_needs(spvb_pass *pass);

/* Declares what is missing, or refuses. */
void spvb_meet_needs(spvb_needs *needs);

/* Collects the needs of a postprocessed module, with all advice, and does not meet them. */
spvb_needs spvb_survey_needs(spvb_pass *pass);

/* The end of a survey: counts a capability as used for each entry that has a choice. */
void spvb_use_choices(spvb_needs *needs);

/* Whether the input declares or implies a capability, or one of those that enable an entry. */
bool spvb_was_given(const spvb_needs *needs, SpvCapability capability);
bool spvb_was_enabled(const spvb_needs *needs, const spvb_grammar_entry *entry);

/* Whether the output will declare or imply it, by the needs that are known so far. */
bool spvb_will_have(const spvb_needs *needs, SpvCapability capability);

void spvb_need(spvb_needs *needs, const spvb_instruction *user, SpvCapability capability);
void spvb_advise(spvb_needs *needs, const spvb_instruction *user, SpvCapability capability);
void spvb_need_or_advise(spvb_needs *needs, const spvb_instruction *user, SpvCapability capability,
                         bool is_needed);

/* The capability and the version or extension that the grammar states for an entry, if any. */
void spvb_need_entry(spvb_needs *needs, const spvb_instruction *user,
                     const spvb_grammar_entry *entry);

/* Refuses a module older than SPIR-V 1.`minor`. `feature` is NULL if it is the user itself. */
void spvb_need_version(spvb_needs *needs, const spvb_instruction *user, uint32_t minor,
                       const char *feature);

/* Whether to look for advice at all. Advice for a denied capability is a refusal. */
static inline bool spvb_wants_advice(const spvb_needs *needs)
{
    return needs->takes_advice || needs->has_denied_capability || needs->is_survey;
}

/* Notes what an instruction needs beyond what the grammar states. An opcode's rule is in
 * operand_rules.c or images_and_descriptors.c, or is NULL. */
typedef void spvb_rule(spvb_needs *needs, spvb_instruction *instruction);
spvb_rule *spvb_rule_for_operands(const spvb_grammar_entry *opcode);
spvb_rule *spvb_rule_for_resource(SpvOp opcode);

bool spvb_target_lacks(const spvb_module *module, uint32_t capability);

/* These walk the module themselves, if it has what they are about. */
void spvb_find_width_needs(spvb_needs *needs);
void spvb_find_built_in_needs(spvb_needs *needs);

/* The pointee of a pointer type, without any arrays around it. */
static inline spvb_id spvb_held_type(const spvb_module *module, spvb_id pointer_type)
{
    return spvb_innermost_element(module, spvb_pointee(module, pointer_type));
}

#endif
