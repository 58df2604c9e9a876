#include "postprocess/blocks/flow.h"

spvb_words spvb_branch_targets(spvb_flow *flow, spvb_instruction *terminator)
{
    switch (terminator->opcode) {
    case SpvOpBranch:
        return (spvb_words){terminator->operands, 1};
    case SpvOpBranchConditional:
        return (spvb_words){terminator->operands + 1, 2};
    case SpvOpSwitch:
        flow->targets.count = 0;
        SPVB_EACH_ID (flow->module, terminator, target) {
            if (target.index > 0) {
                SPVB_PUSH(&flow->pass->scratch, &flow->targets, *target.word);
            }
        }
        return SPVB_WORDS_OF(flow->targets);
    default:
        return SPVB_NO_WORDS;
    }
}

bool spvb_is_code(const spvb_module *module, const spvb_instruction *instruction)
{
    return instruction->opcode != SpvOpLine && instruction->opcode != SpvOpNoLine &&
           !spvb_is_debug_info(module, instruction);
}

spvb_block *spvb_block_of(const spvb_flow *flow, spvb_id id)
{
    uint32_t place = id < flow->places.count ? flow->places.items[id] : 0;

    return place && place <= flow->blocks.count ? &flow->blocks.items[place - 1] : NULL;
}

/* An opcode that is newer than the grammar is taken for a terminator where one is due. */
static void end_block(const spvb_flow *flow, spvb_block *block, spvb_instruction *end)
{
    spvb_instruction *last = spvb_before(flow->module, end);

    while (!spvb_is_code(flow->module, last)) {
        last = spvb_before(flow->module, last);
    }
    block->end = end;
    if (!block->terminator && !spvb_grammar_opcode(last->opcode)) {
        block->terminator = last;
    }
}

static void find_blocks(spvb_flow *flow)
{
    spvb_instruction *each = flow->function;

    flow->blocks.count = 0;
    while (each->opcode != SpvOpFunctionEnd) {
        each = spvb_after(flow->module, each);
        spvb_block *block = flow->blocks.count ? &SPVB_LAST(&flow->blocks) : NULL;
        if (block && (each->opcode == SpvOpLabel || each->opcode == SpvOpFunctionEnd)) {
            end_block(flow, block, each);
        } else if (block && !block->terminator &&
                   spvb_opcode_has(each->opcode, SPVB_IS_TERMINATOR)) {
            block->terminator = each;
        }
        if (each->opcode == SpvOpLabel) {
            SPVB_PUSH(&flow->pass->scratch, &flow->blocks, (spvb_block){.label = each});
        }
        if (each->result && each->result < flow->places.count) {
            flow->places.items[each->result] = flow->blocks.count;
        }
    }
}

static spvb_block *add_successor(const spvb_flow *flow, spvb_block *block, spvb_id label)
{
    spvb_block *successor = spvb_block_of(flow, label);

    if (!successor || successor->label->result != label) {
        spvb_refuse(flow->pass, block->label, "leads to %s, which is no block of its function",
                    spvb_describe(flow->module, spvb_lookup(flow->module, label)).text);
    }
    SPVB_PUSH(&flow->pass->scratch, &block->successors, successor);
    return successor;
}

static void connect(spvb_flow *flow, spvb_block *block)
{
    const spvb_instruction *merge = spvb_before(flow->module, block->terminator);
    spvb_words targets = spvb_branch_targets(flow, block->terminator);

    if (merge->opcode == SpvOpSelectionMerge || merge->opcode == SpvOpLoopMerge) {
        add_successor(flow, block, merge->operands[0]);
    }
    if (merge->opcode == SpvOpLoopMerge) {
        add_successor(flow, block, merge->operands[1])->loop = block;
    }
    block->declared_count = block->successors.count;
    for (size_t i = targets.count; i-- > 0;) {
        spvb_block *successor = add_successor(flow, block, targets.data[i]);
        SPVB_PUSH(&flow->pass->scratch, &successor->predecessors, block);
    }
}

void spvb_start_search(spvb_flow *flow)
{
    flow->search++;
    flow->preorder.count = 0;
    flow->postorder.count = 0;
}

static spvb_block *enter(spvb_flow *flow, spvb_block *block, spvb_block *parent, bool is_structural)
{
    if (block->search == flow->search) {
        return parent;
    }
    block->search = flow->search;
    block->parent = parent;
    block->next_successor = is_structural ? 0 : block->declared_count;
    block->preorder = flow->preorder.count;
    SPVB_PUSH(&flow->pass->scratch, &flow->preorder, block);
    return block;
}

void spvb_search_from(spvb_flow *flow, spvb_block *root, bool is_structural)
{
    for (spvb_block *block = enter(flow, root, NULL, is_structural); block;) {
        if (block->next_successor < block->successors.count) {
            spvb_block *successor = block->successors.items[block->next_successor++];
            block = enter(flow, successor, block, is_structural);
        } else {
            SPVB_PUSH(&flow->pass->scratch, &flow->postorder, block);
            block = block->parent;
        }
    }
}

void spvb_read_flow(spvb_flow *flow, spvb_instruction *function)
{
    if (!flow->places.items) {
        flow->places.items = SPVB_ID_TABLE(flow->pass, uint32_t);
        flow->places.count = flow->module->definitions.count;
    }
    flow->function = function;
    find_blocks(flow);
    for (uint32_t i = 0; i < flow->blocks.count; i++) {
        if (flow->blocks.items[i].terminator) {
            connect(flow, &flow->blocks.items[i]);
        }
    }
    spvb_start_search(flow);
    spvb_search_from(flow, flow->blocks.items, false);
    for (uint32_t i = 0; i < flow->preorder.count; i++) {
        flow->preorder.items[i]->is_reachable = true;
    }
}
