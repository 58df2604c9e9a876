/* Finds the choices of a resource that all invocations make alike. Such a choice can be a branch
 * even around a derivative, and its index need not be NonUniform.
 *
 * It knows only the plain case, which is also the common one: the condition is computed in a few
 * steps from constants, push constants and uniform buffers. A phi counts if it joins the arms of
 * one branch on such a condition. */
#include "analysis/constants.h"
#include "analysis/effects.h"
#include "postprocess/tracing/tracing.h"

enum {
    MOST_STEPS = 48,
};

static bool is_uniform_variable(const spvb_module *module, const spvb_instruction *variable)
{
    spvb_id block = spvb_innermost_element(module, spvb_pointee(module, variable->type));

    return variable->operands[0] == SpvStorageClassPushConstant ||
           (variable->operands[0] == SpvStorageClassUniform &&
            spvb_has_decoration(module, block, SPVB_NO_MEMBER, SpvDecorationBlock));
}

static bool is_uniform(const spvb_module *module, spvb_id value, uint32_t *steps)
{
    spvb_instruction *source = spvb_lookup(module, value);

    if (spvb_when_known(module, value) != SPVB_KNOWN_WHEN_RUN) {
        return true;
    }
    if (source->opcode == SpvOpVariable) {
        return is_uniform_variable(module, source);
    }
    bool reads = source->opcode == SpvOpLoad || source->opcode == SpvOpAccessChain ||
                 source->opcode == SpvOpInBoundsAccessChain;
    bool computes = !(spvb_effects_of(module, source) & SPVB_ALL_EFFECTS & ~SPVB_MAY_TRAP);
    if (++*steps > MOST_STEPS || !source->count || !(reads || computes)) {
        return false;
    }
    SPVB_EACH_ID (module, source, operand) {
        if (spvb_opcode_of(module, *operand.word) != SpvOpExtInstImport &&
            !is_uniform(module, *operand.word, steps)) {
            return false;
        }
    }
    return true;
}

/* The block whose branch alone decides along which edge `join` is reached, or NULL. */
static const spvb_block *deciding_block(const spvb_block *join)
{
    for (uint32_t i = 0; i < join->predecessors.count; i++) {
        const spvb_block *arm = join->predecessors.items[i];
        if (arm->is_reachable && arm != join->dominator &&
            (arm->dominator != join->dominator || arm->predecessors.count != 1)) {
            return NULL;
        }
    }
    return join->dominator;
}

static spvb_id condition_of_phi(const spvb_cfg *cfg, const spvb_instruction *phi)
{
    const spvb_block *join = spvb_block_of(cfg, phi->result);
    const spvb_block *decider = join && join->is_reachable ? deciding_block(join) : NULL;

    return decider && decider->terminator ? decider->terminator->operands[0] : SPVB_NO_ID;
}

static bool may_choose_descriptor(const spvb_tracer *tracer, const spvb_node *node)
{
    SpvStorageClass storage = spvb_storage_class(tracer->module, node->type);

    return node->role == SPVB_CHOOSES && storage != SpvStorageClassFunction &&
           storage != SpvStorageClassPrivate && storage != SpvStorageClassWorkgroup;
}

void spvb_find_uniform_choices(spvb_tracer *tracer, spvb_cfg *cfg, spvb_routine *routine)
{
    for (uint32_t i = 0; i < routine->nodes.count; i++) {
        spvb_node *node = routine->nodes.items[i];
        const spvb_instruction *choice = node->instruction;
        uint32_t steps = 0;

        if (!may_choose_descriptor(tracer, node)) {
            continue;
        }
        if (choice->opcode == SpvOpPhi && cfg->function != routine->function) {
            spvb_read_cfg(cfg, routine->function);
            spvb_find_dominators(cfg);
        }
        spvb_id condition =
            choice->opcode == SpvOpPhi ? condition_of_phi(cfg, choice) : choice->operands[0];
        node->is_uniform = is_uniform(tracer->module, condition, &steps);
    }
}
