/* Decides whether the order of a function's blocks is legal, and finds one that is. */
#include "postprocess/blocks/repairs.h"

/* An unreachable block has no dominators, but it too must come after the values that it uses. */
static bool precedes_a_definition(const spvb_cfg *cfg, const spvb_block *block)
{
    const spvb_module *module = cfg->module;

    SPVB_EACH_BETWEEN (module, block->label, block->end, user) {
        if (user->opcode == SpvOpPhi || spvb_is_debug_or_non_semantic(module, user)) {
            continue;
        }
        SPVB_EACH_ID (module, user, operand) {
            const spvb_block *defining = spvb_block_of(cfg, *operand.word);
            const spvb_instruction *used = spvb_lookup(module, *operand.word);
            if (defining && defining > block && used->type && used->opcode != SpvOpVariable) {
                return true;
            }
        }
    }
    return false;
}

static bool is_order_legal(spvb_cfg *cfg)
{
    spvb_find_dominators(cfg);
    for (uint32_t i = 1; i < cfg->blocks.count; i++) {
        const spvb_block *block = &cfg->blocks.items[i];
        if (block->is_reachable ? block->dominator > block : precedes_a_definition(cfg, block)) {
            return false;
        }
    }
    return true;
}

/* Appends the blocks that the search has finished since the last call, last to first. */
static void take_finished(spvb_cfg *cfg, spvb_block_list *order)
{
    while (cfg->postorder.count) {
        spvb_block *block = SPVB_POP(&cfg->postorder);
        SPVB_PUSH(cfg->arena, order, block);
    }
}

/* Reverse postorder, which with merge blocks searched first is the order of structured source.
 * Dead code comes last: first what starts at a block without predecessors, then dead loops. */
static spvb_block_list choose_order(spvb_cfg *cfg)
{
    spvb_block *blocks = cfg->blocks.items;
    spvb_block_list order = {0};

    spvb_start_search(cfg);
    spvb_search_from(cfg, blocks, true);
    take_finished(cfg, &order);
    for (uint32_t i = cfg->blocks.count; i-- > 0;) {
        if (!blocks[i].predecessors.count) {
            spvb_search_from(cfg, &blocks[i], true);
        }
    }
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        take_finished(cfg, &order);
        spvb_search_from(cfg, &blocks[i], true);
    }
    take_finished(cfg, &order);
    return order;
}

void spvb_order_blocks(spvb_pass *pass, spvb_cfg *cfg)
{
    if (is_order_legal(cfg)) {
        return;
    }
    spvb_module *module = cfg->module;
    spvb_block *blocks = cfg->blocks.items;
    spvb_block_list order = choose_order(cfg);
    /* A line between two blocks belongs to the second. */
    spvb_instruction **starts = SPVB_NEW(cfg->arena, spvb_instruction *, order.count);

    for (uint32_t i = 1; i < order.count; i++) {
        starts[i] = spvb_after(module, blocks[i - 1].terminator);
    }
    for (uint32_t i = 1; i < order.count; i++) {
        spvb_move(module, starts[order.items[i] - blocks], order.items[i]->terminator,
                  order.items[i - 1]->terminator);
    }
    spvb_note_change(pass, "functions reordered");
}
