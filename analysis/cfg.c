/* Reads a function into blocks and edges, and searches them depth first. */
#include "analysis/cfg.h"

#include "builder/core/instructions.h"
#include "builder/core/operands.h"

spvb_words spvb_branch_targets(spvb_cfg *cfg, spvb_instruction *terminator)
{
    switch (terminator->opcode) {
    case SpvOpBranch:
        return (spvb_words){terminator->operands, 1};
    case SpvOpBranchConditional:
        return (spvb_words){terminator->operands + 1, 2};
    case SpvOpSwitch:
        cfg->switch_targets.count = 0;
        SPVB_EACH_ID (cfg->module, terminator, target) {
            if (target.index > 0) {
                SPVB_PUSH(cfg->arena, &cfg->switch_targets, *target.word);
            }
        }
        return SPVB_WORDS_OF(cfg->switch_targets);
    default:
        return SPVB_NO_WORDS;
    }
}

bool spvb_is_code(const spvb_module *module, const spvb_instruction *instruction)
{
    return instruction->opcode != SpvOpLine && instruction->opcode != SpvOpNoLine &&
           !spvb_is_debug_info(module, instruction);
}

spvb_block *spvb_block_of(const spvb_cfg *cfg, spvb_id id)
{
    uint32_t number = id < cfg->block_numbers.count ? cfg->block_numbers.items[id] : 0;

    return number > cfg->earlier_blocks ? &cfg->blocks.items[number - cfg->earlier_blocks - 1]
                                        : NULL;
}

/* An opcode that is newer than the grammar is taken for a terminator where one is due. */
static void end_block(const spvb_cfg *cfg, spvb_block *block, spvb_instruction *end)
{
    spvb_instruction *last = spvb_before(cfg->module, end);

    while (!spvb_is_code(cfg->module, last)) {
        last = spvb_before(cfg->module, last);
    }
    block->end = end;
    if (!block->terminator && !spvb_grammar_opcode(last->opcode)) {
        block->terminator = last;
    }
}

static void find_blocks(spvb_cfg *cfg)
{
    for (spvb_instruction *each = cfg->function; each->opcode != SpvOpFunctionEnd;) {
        spvb_block *block = cfg->blocks.count ? &SPVB_LAST(&cfg->blocks) : NULL;

        each = spvb_after(cfg->module, each);
        if (block && (each->opcode == SpvOpLabel || each->opcode == SpvOpFunctionEnd)) {
            end_block(cfg, block, each);
        } else if (block && !block->terminator &&
                   spvb_opcode_has(each->opcode, SPVB_IS_TERMINATOR)) {
            block->terminator = each;
        }
        if (each->opcode == SpvOpLabel) {
            SPVB_PUSH(cfg->arena, &cfg->blocks, (spvb_block){.label = each});
        }
        if (each->result) {
            cfg->block_numbers.items[each->result] = cfg->earlier_blocks + cfg->blocks.count;
        }
    }
}

static spvb_block *target_of_edge(spvb_cfg *cfg, spvb_block *source, spvb_id label)
{
    spvb_block *target = spvb_block_of(cfg, label);

    if (target && target->label->result == label) {
        return target;
    }
    if (!cfg->bad_edge_source) {
        cfg->bad_edge_source = source;
        cfg->bad_edge_target = label;
    }
    return NULL;
}

static void add_edges(spvb_cfg *cfg, spvb_block *block)
{
    const spvb_instruction *merge = spvb_before(cfg->module, block->terminator);
    spvb_words labels = spvb_branch_targets(cfg, block->terminator);

    if (spvb_is_merge(merge)) {
        block->merge = target_of_edge(cfg, block, merge->operands[0]);
    }
    if (merge->opcode == SpvOpLoopMerge) {
        block->continue_target = target_of_edge(cfg, block, merge->operands[1]);
    }
    for (size_t i = 0; i < labels.count; i++) {
        spvb_block *target = target_of_edge(cfg, block, labels.data[i]);
        if (target) {
            SPVB_PUSH(cfg->arena, &block->successors, target);
            SPVB_PUSH(cfg->arena, &target->predecessors, block);
        }
    }
}

void spvb_read_cfg(spvb_cfg *cfg, spvb_instruction *function)
{
    spvb_word_array *numbers = &cfg->block_numbers;

    (void)SPVB_RESERVE(cfg->arena, numbers, cfg->module->definitions.count);
    while (numbers->count < cfg->module->definitions.count) {
        numbers->items[numbers->count++] = 0;
    }
    cfg->function = function;
    cfg->earlier_blocks += cfg->blocks.count;
    cfg->blocks.count = 0;
    cfg->bad_edge_source = NULL;
    find_blocks(cfg);
    for (uint32_t i = 0; i < cfg->blocks.count; i++) {
        if (cfg->blocks.items[i].terminator) {
            add_edges(cfg, &cfg->blocks.items[i]);
        }
    }
    spvb_start_search(cfg);
    spvb_search_from(cfg, cfg->blocks.count ? cfg->blocks.items : NULL, false);
    for (uint32_t i = 0; i < cfg->preorder.count; i++) {
        cfg->preorder.items[i]->is_reachable = true;
    }
}

enum {
    STRUCTURAL_EDGES = 2, /* To the merge block and to the continue target. */
};

void spvb_start_search(spvb_cfg *cfg)
{
    cfg->search++;
    cfg->preorder.count = 0;
    cfg->postorder.count = 0;
}

/* Returns the block that the search stands on next. */
static spvb_block *enter(spvb_cfg *cfg, spvb_block *block, spvb_block *parent, bool is_structural)
{
    if (!block || block->search == cfg->search) {
        return parent;
    }
    block->search = cfg->search;
    block->parent = parent;
    block->edges_followed = is_structural ? 0 : STRUCTURAL_EDGES;
    SPVB_PUSH(cfg->arena, &cfg->preorder, block);
    return block;
}

static spvb_block *follow_edge(spvb_block *block)
{
    uint32_t edge = block->edges_followed++;

    if (edge < STRUCTURAL_EDGES) {
        return edge == 0 ? block->merge : block->continue_target;
    }
    return block->successors.items[block->successors.count - 1 - (edge - STRUCTURAL_EDGES)];
}

/* The `parent` links are the search's stack, so a long chain of blocks needs no recursion. */
void spvb_search_from(spvb_cfg *cfg, spvb_block *root, bool is_structural)
{
    for (spvb_block *block = enter(cfg, root, NULL, is_structural); block;) {
        if (block->edges_followed < STRUCTURAL_EDGES + block->successors.count) {
            block = enter(cfg, follow_edge(block), block, is_structural);
        } else {
            SPVB_PUSH(cfg->arena, &cfg->postorder, block);
            block = block->parent;
        }
    }
}
