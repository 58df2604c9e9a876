/* The control flow of one function, for the few functions that the pass has to repair. */
#ifndef SPVB_POSTPROCESS_BLOCKS_FLOW_H
#define SPVB_POSTPROCESS_BLOCKS_FLOW_H

#include "postprocess/pass.h"

typedef struct spvb_block spvb_block;
typedef SPVB_ARRAY(spvb_block *) spvb_block_list;

struct spvb_block {
    spvb_instruction *label;
    spvb_instruction *terminator; /* The first one. NULL while the block is open. */
    spvb_instruction *end;        /* The next OpLabel, or the OpFunctionEnd. */
    spvb_block *loop;             /* The header whose continue target it is. */
    /* The merge block and continue target that it declares, then its branches, last to first. */
    spvb_block_list successors;
    uint32_t declared_count;
    spvb_block_list predecessors; /* Those that branch to it. */
    bool is_reachable;

    /* What the last search found. */
    uint32_t search;
    uint32_t next_successor;
    uint32_t preorder;
    spvb_block *parent;
};

typedef struct spvb_flow {
    spvb_pass *pass;
    spvb_module *module;
    spvb_instruction *function;
    SPVB_ARRAY(spvb_block) blocks; /* In the function's order. */
    spvb_word_array places;        /* Of the block that defines each id, counted from 1. */
    spvb_word_array targets;       /* Of the last OpSwitch. */

    uint32_t search;
    spvb_block_list preorder;
    spvb_block_list postorder;
} spvb_flow;

/* The labels that an instruction branches to. They last until the next call. */
spvb_words spvb_branch_targets(spvb_flow *flow, spvb_instruction *terminator);

/* Whether it is neither a line nor debug info, which may stand between blocks. */
bool spvb_is_code(const spvb_module *module, const spvb_instruction *instruction);

void spvb_read_flow(spvb_flow *flow, spvb_instruction *function);

/* The block of the function that defines `id`, or NULL. */
spvb_block *spvb_block_of(const spvb_flow *flow, spvb_id id);

/* A depth-first search: start one, then give it roots. It appends to `preorder` and `postorder`.
 * With `is_structural` it also goes from a header to its merge block and continue target. */
void spvb_start_search(spvb_flow *flow);
void spvb_search_from(spvb_flow *flow, spvb_block *root, bool is_structural);

/* The repairs, in their order. */
void spvb_drop_dead_code(spvb_flow *flow);
void spvb_close_blocks(spvb_flow *flow);
void spvb_order_blocks(spvb_flow *flow);

#endif
