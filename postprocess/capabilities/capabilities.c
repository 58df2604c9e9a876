/* The pass `capabilities`.
 *
 * Rule (2.16.1): a module declares each capability and extension that its code needs. This pass
 * adds those that are missing, and refuses what the module's version cannot have.
 * Needs: the final code and interfaces.
 * Keeps: all but OpCapability and OpExtension, unless it finds that the code needs Vulkan's
 * memory model.
 *
 * This file collects the needs that the grammar states for opcodes and enumerants. The files beside
 * it collect those that only the text of the specification states, and needs.c declares them. */
#include "postprocess/capabilities/needs.h"

#include "postprocess/memory_model/memory_model.h"

static const char amd_groups[] = "SPV_AMD_shader_ballot";

/* What to do for an opcode, worked out when it is first met. On bench/hlsl/lighting.hlsl,
 * postprocess takes 8% longer without `least_operands`, and 14% longer without `only_kind`. */
typedef struct opcode_plan {
    uint16_t least_operands; /* An instruction with fewer operands is skipped. */
    bool is_known;
    bool has_rule;
    /* The kind of its one enumerant, if all other operands are ids and literals, as in OpDecorate
     * or OpVariable. That operand is then read directly, without a walk. */
    uint8_t only_kind;
} opcode_plan;

static spvb_rule *rule_for(const spvb_grammar_entry *opcode)
{
    spvb_rule *rule = spvb_rule_for_resource(opcode->value);

    return rule ? rule : spvb_rule_for_operands(opcode);
}

static bool is_plain_word(spvb_kind kind)
{
    return kind == SPVB_KIND_ID || kind == SPVB_KIND_LITERAL;
}

static bool are_plain_words(const uint8_t *kinds)
{
    while (is_plain_word(*kinds) || *kinds == SPVB_KIND_OPTIONAL) {
        kinds++;
    }
    return *kinds == SPVB_KIND_END;
}

static uint8_t find_only_kind(const spvb_grammar_entry *opcode)
{
    const uint8_t *kind = spvb_grammar_operands(opcode);

    while (is_plain_word(*kind)) {
        kind++;
    }
    bool is_enumerant = *kind > SPVB_KIND_OPCODE && !spvb_kind_is_mask(*kind);
    return is_enumerant && are_plain_words(kind + 1) ? *kind : SPVB_KIND_END;
}

static opcode_plan plan_for(const spvb_grammar_entry *opcode)
{
    uint8_t requiring = opcode->first_requiring_operand;
    opcode_plan plan = {.is_known = true, .has_rule = rule_for(opcode) != NULL};

    if (!plan.has_rule) {
        plan.least_operands = requiring ? requiring : UINT16_MAX;
    }
    plan.only_kind = requiring ? find_only_kind(opcode) : SPVB_KIND_END;
    return plan;
}

static bool has_amd_groups(const spvb_needs *needs)
{
    return spvb_declares_extension(needs->pass, amd_groups);
}

static void need_opcode(spvb_needs *needs, const spvb_instruction *user,
                        const spvb_grammar_entry *opcode)
{
    /* The extension stands in for Groups, and for the capability of the group operation. */
    if (opcode->value >= SpvOpGroupIAddNonUniformAMD &&
        opcode->value <= SpvOpGroupSMaxNonUniformAMD) {
        if (!has_amd_groups(needs) && !spvb_was_enabled(needs, opcode)) {
            spvb_require_extension(needs->pass, amd_groups);
        }
        spvb_advise(needs, user, SpvCapabilityGroups);
        return;
    }
    /* For an opcode that only an extension has, spirv-val is content with the capability. */
    if (opcode->first_minor != SPVB_NO_VERSION || !spvb_was_enabled(needs, opcode) ||
        spvb_wants_advice(needs)) {
        spvb_need_entry(needs, user, opcode);
    }
}

/* The grammar lists several capabilities for a subgroup's arithmetic opcode, and several others for
 * its group operation. This takes the one that enables both. */
static void need_group_operation(spvb_needs *needs, const spvb_instruction *user,
                                 const spvb_grammar_entry *operation)
{
    const spvb_grammar_entry *opcode = spvb_grammar_opcode(user->opcode);
    bool is_arithmetic =
        user->opcode >= SpvOpGroupNonUniformIAdd && user->opcode <= SpvOpGroupNonUniformLogicalXor;
    bool is_of_kernels = user->opcode >= SpvOpGroupIAdd && user->opcode <= SpvOpGroupSMax;
    bool is_plain = operation->value <= SpvGroupOperationExclusiveScan;

    if (is_plain && is_arithmetic) {
        bool is_enabled = spvb_was_enabled(needs, opcode) &&
                          (spvb_was_enabled(needs, operation) || has_amd_groups(needs));
        spvb_need_or_advise(needs, user, SpvCapabilityGroupNonUniformArithmetic, !is_enabled);
    } else if (is_plain && is_of_kernels && needs->memory_model != SpvMemoryModelOpenCL &&
               !spvb_was_enabled(needs, operation)) {
        /* Only this extension brings a kernel's group instructions to shaders. */
        spvb_require_extension(needs->pass, amd_groups);
    } else if (!is_plain || !has_amd_groups(needs)) {
        spvb_need_entry(needs, user, operation);
    }
}

static void need_enumerant(spvb_needs *needs, const spvb_instruction *user, spvb_kind kind,
                           const spvb_grammar_entry *entry)
{
    if (!entry) {
        return;
    }
    /* gl_PerVertex declares these even if they are unused. built_ins.c looks for real uses. */
    bool waits_for_use = kind == SPVB_KIND_BUILT_IN && (entry->value == SpvBuiltInPointSize ||
                                                        entry->value == SpvBuiltInClipDistance ||
                                                        entry->value == SpvBuiltInCullDistance);

    if (kind == SPVB_KIND_GROUP_OPERATION) {
        need_group_operation(needs, user, entry);
    } else if (!waits_for_use) {
        spvb_need_entry(needs, user, entry);
    }
}

static void need_extended(spvb_needs *needs, const spvb_instruction *user)
{
    const spvb_grammar_entry *entry =
        spvb_grammar_find(spvb_set_of(needs->module, user), user->operands[1]);
    const char *extension = entry ? spvb_grammar_extension(entry, 0) : NULL;

    spvb_need_entry(needs, user, entry);
    if (extension && (needs->takes_advice || spvb_denies_extension(needs->pass, extension))) {
        spvb_require_extension(needs->pass, extension);
    }
}

/* Scopes and semantics are ids of constants. Of their values, spirv-val demands a capability only
 * for those of the Vulkan memory model. */
static void need_memory_model(spvb_needs *needs, const spvb_operand *operand, bool is_memory_scope)
{
    const uint64_t vulkan_semantics =
        SpvMemorySemanticsOutputMemoryMask | SpvMemorySemanticsMakeAvailableMask |
        SpvMemorySemanticsMakeVisibleMask | SpvMemorySemanticsVolatileMask;
    uint64_t value = 0;

    if (!spvb_constant_bits(needs->module, *operand->word, &value)) {
        return;
    }
    if (operand->kind == SPVB_KIND_SEMANTICS_ID ? (value & vulkan_semantics) != 0
                                                : value == SpvScopeQueueFamily && is_memory_scope) {
        spvb_need(needs, operand->instruction, SpvCapabilityVulkanMemoryModel);
    }
    if (is_memory_scope && value == SpvScopeDevice && needs->memory_model == SpvMemoryModelVulkan) {
        spvb_need(needs, operand->instruction, SpvCapabilityVulkanMemoryModelDeviceScope);
    }
}

static void need_operands(spvb_needs *needs, spvb_instruction *user)
{
    bool is_behind_mask = false;

    SPVB_EACH_OPERAND (needs->module, user, operand) {
        if (operand.kind == SPVB_KIND_SCOPE_ID) {
            /* A memory scope has semantics behind it, or is a parameter of a memory operand. */
            need_memory_model(needs, &operand,
                              is_behind_mask || *operand.operands.next == SPVB_KIND_SEMANTICS_ID);
        } else if (operand.kind == SPVB_KIND_SEMANTICS_ID) {
            need_memory_model(needs, &operand, false);
        } else if (operand.kind > SPVB_KIND_OPCODE && spvb_kind_is_mask(operand.kind)) {
            is_behind_mask = true;
            for (uint32_t bits = *operand.word; bits; bits &= bits - 1) {
                need_enumerant(needs, user, operand.kind,
                               spvb_grammar_find(operand.kind, bits & (0 - bits)));
            }
        } else if (operand.kind > SPVB_KIND_OPCODE) {
            need_enumerant(needs, user, operand.kind,
                           spvb_grammar_find(operand.kind, *operand.word));
        }
    }
}

static void need_planned_operands(spvb_needs *needs, spvb_instruction *user,
                                  const spvb_grammar_entry *opcode, spvb_kind only_kind)
{
    uint32_t index = opcode->first_requiring_operand - 1U;
    const spvb_grammar_entry *only =
        only_kind ? spvb_grammar_find(only_kind, user->operands[index]) : NULL;

    if (only && are_plain_words(spvb_grammar_operands(only))) {
        need_enumerant(needs, user, only_kind, only);
    } else {
        need_operands(needs, user);
    }
}

static void look_at(spvb_needs *needs, spvb_instruction *instruction, opcode_plan *plan)
{
    const spvb_grammar_entry *opcode = spvb_grammar_opcode(instruction->opcode);

    if (!opcode && needs->has_denied_capability) {
        spvb_refuse(needs->pass, instruction,
                    "is newer than spvb's grammar, and may need an extension that is denied");
    }
    if (!opcode) {
        needs->has_unknown_opcode = true;
        return;
    }
    if (!plan->is_known) {
        *plan = plan_for(opcode);
        need_opcode(needs, instruction, opcode);
    }
    if (spvb_is_extended(instruction)) {
        need_extended(needs, instruction);
    } else if (opcode->first_requiring_operand) {
        need_planned_operands(needs, instruction, opcode, plan->only_kind);
    }
    if (plan->has_rule) {
        rule_for(opcode)(needs, instruction);
    }
}

static size_t opcode_bound(const spvb_module *module)
{
    size_t words = SPVB_COUNT_OF(module->seen_opcodes);

    while (words > 1 && !module->seen_opcodes[words - 1]) {
        words--;
    }
    return words * 64;
}

static void collect_needs(spvb_needs *needs)
{
    spvb_module *module = needs->module;
    opcode_plan *plans = SPVB_NEW(&needs->pass->scratch, opcode_plan, opcode_bound(module));

    SPVB_EACH_BETWEEN (module, spvb_marker(module, SPVB_SECTION_IMPORTS),
                       spvb_marker(module, SPVB_SECTION_COUNT), instruction) {
        opcode_plan *plan = &plans[spvb_opcode_index(instruction->opcode)];
        if (instruction->count >= plan->least_operands) {
            look_at(needs, instruction, plan);
        }
    }
    spvb_find_width_needs(needs);
    spvb_find_built_in_needs(needs);
}

spvb_needs spvb_survey_needs(spvb_pass *pass)
{
    spvb_needs needs = spvb_start_needs(pass);

    needs.is_survey = true;
    needs.takes_advice = false;
    collect_needs(&needs);
    spvb_use_choices(&needs);
    return needs;
}

void spvb_pass_capabilities(spvb_pass *pass)
{
    spvb_needs needs = spvb_start_needs(pass);

    collect_needs(&needs);
    if (needs.vulkan_model_user) {
        spvb_upgrade_memory_model(pass, needs.vulkan_model_user);
        needs = spvb_start_needs(pass);
        collect_needs(&needs);
    }
    spvb_meet_needs(&needs);
}
