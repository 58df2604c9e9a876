/* The nest of a function's structured loops.
 *
 * A loop holds what its header dominates and its merge block does not (2.11). A structural search
 * goes from a header to its merge block first, and so has seen all that follows the loop before it
 * enters the body. Hence each block is in the same loop as its parent in the search, except that a
 * loop's merge block is in the loop outside. */
#include "analysis/cfg.h"

static spvb_block *inherited_loop(const spvb_block *block)
{
    const spvb_block *parent = block->parent;

    if (!parent) {
        return NULL;
    }
    return parent->continue_target && parent->merge == block ? parent->outer_loop : parent->loop;
}

void spvb_find_loops(spvb_cfg *cfg)
{
    spvb_start_search(cfg);
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        spvb_block *block = &cfg->blocks.items[i];

        spvb_search_from(cfg, block, true);
        /* In dead code that is out of order, the search may not come to it from its header. */
        if (block->continue_target && block->continue_target != block) {
            block->continue_target->loop = block;
        }
    }
    for (uint32_t i = 0; i < cfg->preorder.count; i++) {
        spvb_block *block = cfg->preorder.items[i];

        if (!block->loop || block->loop == block) {
            block->loop = inherited_loop(block);
        }
        if (block->continue_target) {
            block->outer_loop = block->loop;
            block->loop = block;
        }
    }
}
