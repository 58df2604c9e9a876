/* Makes a function fit for the later steps: every block can be reached, and every definition
 * dominates its uses. */
#include "postprocess/control_flow/structure.h"

static bool is_dead(const spvb_block *block)
{
    return block && !block->is_reachable;
}

/* A loop's advice is worth keeping without its continue target, and that of a loop without an end
 * has its controls. The header's own label stands for a block that is gone. */
static void forget_dead_targets(const spvb_module *module, const spvb_block *block)
{
    spvb_instruction *merge = spvb_before(module, block->terminator);

    if (is_dead(block->merge)) {
        merge->operands[0] = block->label->result;
    }
    if (is_dead(block->continue_target)) {
        merge->operands[1] = block->label->result;
    }
}

/* Code behind a terminator goes too, and a merge instruction that is not in front of one. */
static void remove_dead_code(spvb_pass *pass, const spvb_block *block)
{
    spvb_module *module = pass->module;
    bool is_live = block->is_reachable;

    SPVB_EACH_BETWEEN (module, spvb_before(module, block->label), block->end, each) {
        bool is_stray = spvb_is_merge(each) && spvb_after(module, each) != block->terminator;

        if (!block->is_reachable || is_stray || (!is_live && spvb_is_code(module, each))) {
            spvb_remove(module, each);
        }
        is_live &= each != block->terminator;
    }
    if (!block->is_reachable) {
        spvb_note_change(pass, "dead blocks removed");
    }
}

static void check_use(spvb_pass *pass, const spvb_cfg *cfg, const spvb_instruction *user,
                      spvb_id value, const spvb_block *block)
{
    const spvb_block *defining = spvb_block_of(cfg, value);

    if (block && defining && defining != block && spvb_value_type(cfg->module, value) &&
        !cf_dominates(cfg, defining, block)) {
        spvb_refuse(
            pass, user,
            "uses %s, which is not computed on every path to it. Use an OpPhi or a variable",
            spvb_describe(cfg->module, spvb_lookup(cfg->module, value)).text);
    }
}

static void check_uses(spvb_pass *pass, const spvb_cfg *cfg, const spvb_block *block)
{
    const spvb_module *module = cfg->module;

    SPVB_EACH_BETWEEN (module, block->label, block->end, user) {
        if (user->opcode == SpvOpPhi) {
            for (uint32_t i = 0; i + 1 < user->count; i += 2) {
                check_use(pass, cfg, user, user->operands[i],
                          spvb_block_of(cfg, user->operands[i + 1]));
            }
        } else if (!spvb_is_debug_info(module, user)) {
            SPVB_EACH_ID (module, user, operand) {
                check_use(pass, cfg, user, *operand.word, block);
            }
        }
    }
}

/* A switch's cases cannot be read without the width of its selector, so this cannot wait for the
 * check of other uses. */
static void check_selector(spvb_pass *pass, const spvb_block *block)
{
    const spvb_instruction *branch = block->terminator;

    if (branch->opcode == SpvOpSwitch && !spvb_is_defined(pass->module, branch->operands[0])) {
        spvb_refuse(pass, branch, "has a selector that only dead code computes");
    }
}

void spvb_cf_prepare(spvb_pass *pass, spvb_cfg *cfg)
{
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        const spvb_block *block = &cfg->blocks.items[i];

        if (block->is_reachable) {
            forget_dead_targets(cfg->module, block);
        }
        remove_dead_code(pass, block);
    }
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        check_selector(pass, &cfg->blocks.items[i]);
    }
    spvb_read_cfg(cfg, cfg->function);
    spvb_find_dominators(cfg);
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        check_uses(pass, cfg, &cfg->blocks.items[i]);
    }
}
