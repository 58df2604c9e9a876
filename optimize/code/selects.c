/* If-conversion: an `if` whose arms only compute a little becomes that code and a select for each
 * phi. Both arms then always run, so they must be free of effects and unable to trap. */
#include "optimize/code/debug.h"

enum {
    /* In simple instructions, for both arms together. */
    MOST_COST = 6,
    MOST_COST_IF_ASKED = 64,
    EXTENDED_COST = 2,
};

static uint32_t cost_of(const optimizer *opt, const opt_node *node)
{
    if (node->opcode == OPT_DEBUG || node->opcode == SpvOpNop) {
        return 0;
    }
    /* NoSignedWrap, for one, makes an overflow undefined behaviour. */
    if (node->effects || (node->marks & OPT_DECORATED) || node->opcode == OPT_CONSTRUCT ||
        opt_global_of(opt, node->type)->is_opaque) {
        return MOST_COST_IF_ASKED + 1;
    }
    if (spvb_opcode_effects(node->opcode) & SPVB_FORWARDS_BITS) {
        return node->opcode == SpvOpSelect;
    }
    return node->opcode == SpvOpExtInst ? EXTENDED_COST : 1;
}

static bool is_small(const rebuilder *state, const opt_construct *made)
{
    uint32_t control = made->control.count ? made->control.data[0] : 0;
    uint32_t most = control & SpvSelectionControlFlattenMask ? MOST_COST_IF_ASKED : MOST_COST;
    uint32_t cost = 0;

    most = control & SpvSelectionControlDontFlattenMask ? 0 : most;
    for (uint32_t arm = 0; arm < 2; arm++) {
        for (const opt_node *node = made->regions[arm].first; node->next; node = node->next) {
            cost += cost_of(state->opt, node);
            if (cost > most) {
                return false;
            }
        }
    }
    for (const opt_node *phi = made->exit->phis; phi; phi = phi->next) {
        spvb_shape shape = spvb_shape_of(state->module, phi->type);
        if (!shape.kind || opt_global_of(state->opt, phi->type)->is_storage_only) {
            return false;
        }
    }
    return true;
}

static void hoist_arm(rebuilder *state, const opt_region *arm)
{
    for (opt_node *node = arm->first, *next; (next = node->next); node = next) {
        if (node->opcode != OPT_DEBUG || spvb_opt_undefine_value(state->opt, node)) {
            node->next = NULL;
            node->block = state->block;
            state->cursor.last_link = state->cursor.link;
            *state->cursor.link = node;
            state->cursor.link = &node->next;
        }
    }
}

void spvb_opt_flatten_if(rebuilder *state, opt_construct *made)
{
    optimizer *opt = state->opt;

    if (made->exit->jumps.count != 2 || !is_small(state, made)) {
        return;
    }
    uint32_t if_true = made->regions[0].terminator->operands[0];
    made->node->opcode = SpvOpNop;
    made->node->count = 0;
    hoist_arm(state, &made->regions[0]);
    hoist_arm(state, &made->regions[1]);
    state->line = made->node->line;
    state->scope = made->node->scope;
    for (opt_node *phi = made->exit->phis; phi; phi = phi->next) {
        opt_value operands[] = {made->node->operands[0], phi->operands[if_true],
                                phi->operands[!if_true]};
        opt_expression select = opt_pure(SpvOpSelect, phi->type, (spvb_words){operands, 3});

        phi->replacement = opt_resolve(opt, spvb_opt_compute(state, &select));
    }
}
