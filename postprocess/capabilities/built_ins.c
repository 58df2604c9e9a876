/* What a built-in needs once it is used, and in the stage that uses it. */
#include "postprocess/capabilities/needs.h"

static const SpvBuiltIn watched[] = {SpvBuiltInPointSize, SpvBuiltInClipDistance,
                                     SpvBuiltInCullDistance, SpvBuiltInLayer,
                                     SpvBuiltInViewportIndex};

typedef struct built_in_uses {
    spvb_needs *needs;
    spvb_module *module;
    /* By id, bit sets over `watched`: the built-ins that a variable or a struct holds, and those of
     * a variable that code uses. */
    spvb_map held;
    spvb_map used;
} built_in_uses;

static uint32_t bit_of(uint32_t built_in)
{
    for (uint32_t i = 0; i < SPVB_COUNT_OF(watched); i++) {
        if ((uint32_t)watched[i] == built_in) {
            return 1U << i;
        }
    }
    return 0;
}

static void add_bits(built_in_uses *uses, spvb_map *sets, spvb_id id, uint32_t bits)
{
    if (bits) {
        spvb_map_set(&uses->needs->pass->scratch, sets, id, spvb_map_get(sets, id) | bits);
    }
}

static void find_holders(built_in_uses *uses)
{
    uint32_t relevant = spvb_wants_advice(uses->needs)
                            ? UINT32_MAX
                            : bit_of(SpvBuiltInLayer) | bit_of(SpvBuiltInViewportIndex);

    SPVB_EACH (uses->module, SPVB_SECTION_DECORATIONS, each) {
        uint32_t index = each->opcode == SpvOpMemberDecorate ? 2 : 1;
        if ((each->opcode == SpvOpDecorate || each->opcode == SpvOpMemberDecorate) &&
            each->operands[index] == SpvDecorationBuiltIn) {
            add_bits(uses, &uses->held, each->operands[0],
                     bit_of(each->operands[index + 1]) & relevant);
        }
    }
}

/* An access chain that picks a member of a block uses only that one. */
static uint32_t members_used(const built_in_uses *uses, const spvb_instruction *user,
                             const spvb_instruction *variable)
{
    const spvb_module *module = uses->module;
    spvb_id block = spvb_held_type(module, variable->type);
    uint32_t members = spvb_map_get(&uses->held, block);
    uint32_t index = block == spvb_pointee(module, variable->type) ? 1 : 2;
    uint64_t member = 0;

    if (members && (user->opcode == SpvOpAccessChain || user->opcode == SpvOpInBoundsAccessChain) &&
        index < user->count && spvb_constant_bits(module, user->operands[index], &member)) {
        members &= bit_of(spvb_decoration_value(module, block, (uint32_t)member,
                                                SpvDecorationBuiltIn, SpvBuiltInMax));
    }
    return members;
}

static void find_uses(built_in_uses *uses)
{
    SPVB_EACH (uses->module, SPVB_SECTION_FUNCTIONS, user) {
        SPVB_EACH_ID (uses->module, user, operand) {
            const spvb_instruction *variable = spvb_lookup(uses->module, *operand.word);
            if (variable->opcode == SpvOpVariable &&
                variable->operands[0] != SpvStorageClassFunction) {
                add_bits(uses, &uses->used, variable->result,
                         spvb_map_get(&uses->held, variable->result) |
                             members_used(uses, user, variable));
            }
        }
    }
}

/* Before the geometry stage, Layer and ViewportIndex each have a capability since SPIR-V 1.5. An
 * extension has one for both. */
static void need_early_output(spvb_needs *needs, const spvb_instruction *variable,
                              SpvCapability in_core)
{
    if (!spvb_will_have(needs, SpvCapabilityShaderViewportIndexLayerEXT)) {
        spvb_need_or_advise(needs, variable,
                            needs->module->version >= SPVB_SPIRV(1, 5)
                                ? in_core
                                : SpvCapabilityShaderViewportIndexLayerEXT,
                            needs->is_vulkan);
    }
}

static void need_in_stage(spvb_needs *needs, const spvb_instruction *variable, SpvBuiltIn built_in,
                          SpvExecutionModel stage)
{
    bool is_tessellation = stage == SpvExecutionModelTessellationControl ||
                           stage == SpvExecutionModelTessellationEvaluation;
    bool is_early = is_tessellation || stage == SpvExecutionModelVertex;

    if (built_in == SpvBuiltInClipDistance) {
        spvb_advise(needs, variable, SpvCapabilityClipDistance);
    } else if (built_in == SpvBuiltInCullDistance) {
        spvb_advise(needs, variable, SpvCapabilityCullDistance);
    } else if (built_in == SpvBuiltInPointSize && is_tessellation) {
        spvb_advise(needs, variable, SpvCapabilityTessellationPointSize);
    } else if (built_in == SpvBuiltInPointSize && stage == SpvExecutionModelGeometry) {
        spvb_advise(needs, variable, SpvCapabilityGeometryPointSize);
    } else if (built_in == SpvBuiltInLayer && is_early) {
        need_early_output(needs, variable, SpvCapabilityShaderLayer);
    } else if (built_in == SpvBuiltInViewportIndex && is_early) {
        need_early_output(needs, variable, SpvCapabilityShaderViewportIndex);
    }
}

static void need_for_entry_point(const built_in_uses *uses, spvb_instruction *entry_point)
{
    SPVB_EACH_ID (uses->module, entry_point, listed) {
        uint32_t used = spvb_map_get(&uses->used, *listed.word);
        for (uint32_t i = 0; i < SPVB_COUNT_OF(watched); i++) {
            if (used >> i & 1) {
                need_in_stage(uses->needs, spvb_lookup(uses->module, *listed.word), watched[i],
                              entry_point->operands[0]);
            }
        }
    }
}

void spvb_find_built_in_needs(spvb_needs *needs)
{
    built_in_uses uses = {.needs = needs, .module = needs->module};

    find_holders(&uses);
    if (!uses.held.count) {
        return;
    }
    find_uses(&uses);
    SPVB_EACH (uses.module, SPVB_SECTION_ENTRY_POINTS, entry_point) {
        need_for_entry_point(&uses, entry_point);
    }
}
