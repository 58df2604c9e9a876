/* The control flow graph of one function, with its dominators and loops.
 *
 *     spvb_cfg cfg = {.module = module, .arena = &pass->scratch};
 *     SPVB_EACH_FUNCTION (module, function) {
 *         spvb_read_cfg(&cfg, function);
 *         spvb_find_dominators(&cfg);
 *         ...
 *     }
 *
 * The code need not be well formed: blocks may be in any order, lack a terminator or have code
 * behind it. The graph is a snapshot, so read it again after a change of branches. These calls
 * check no allocation: they are for a pass, where running out of memory does not return. */
#ifndef SPVB_ANALYSIS_CFG_H
#define SPVB_ANALYSIS_CFG_H

#include "analysis/dominator_tree.h"
#include "builder/core/module.h"

typedef struct spvb_block spvb_block;
typedef SPVB_ARRAY(spvb_block *) spvb_block_list;

struct spvb_block {
    spvb_instruction *label;
    spvb_instruction *terminator; /* The first one, or NULL if it has none. */
    spvb_instruction *end;        /* The next OpLabel, or the OpFunctionEnd. */
    spvb_block_list successors;   /* One for each target of its branch, in their order. */
    spvb_block_list predecessors; /* One for each edge that leads to it. */
    /* What its merge instruction names, or NULL. Only a loop header has a continue target. */
    spvb_block *merge;
    spvb_block *continue_target;
    bool is_reachable;

    /* Set by spvb_find_dominators, for a reachable block. */
    spvb_block *dominator; /* The immediate one. NULL for the entry. */
    uint32_t node;         /* In the graph's dominator tree. */

    /* Set by spvb_find_loops. A loop is known by its header, which is part of it. */
    spvb_block *loop;       /* The innermost one that holds the block, or NULL. */
    spvb_block *outer_loop; /* Of a header: the loop around its own, or NULL. */

    /* Set by the last search that came here. */
    uint32_t search;
    uint32_t edges_followed;
    spvb_block *parent; /* In the depth-first tree. NULL for a root. */
};

/* Set the first two fields and zero the rest. One serves any number of functions in turn. */
typedef struct spvb_cfg {
    spvb_module *module;
    spvb_arena *arena;

    spvb_instruction *function;
    SPVB_ARRAY(spvb_block) blocks; /* In the function's order, so pointers compare by it. */
    /* The first edge to what is no block of the function, if any. The graph leaves those out. */
    spvb_block *bad_edge_source;
    spvb_id bad_edge_target;
    spvb_dominator_tree dominators;

    uint32_t search;
    spvb_block_list preorder;
    spvb_block_list postorder;

    /* By id, the block that defines it. Blocks are counted from 1 over all functions read. */
    spvb_word_array block_numbers;
    uint32_t earlier_blocks;
    spvb_word_array switch_targets;
} spvb_cfg;

/* The labels that an instruction branches to. They last until the next call. Needs no graph. */
spvb_words spvb_branch_targets(spvb_cfg *cfg, spvb_instruction *terminator);

/* Whether it is neither a line nor debug info, which may stand between blocks. */
bool spvb_is_code(const spvb_module *module, const spvb_instruction *instruction);

static inline bool spvb_is_merge(const spvb_instruction *instruction)
{
    return instruction->opcode == SpvOpSelectionMerge || instruction->opcode == SpvOpLoopMerge;
}

/* Finds the blocks and edges, and which blocks can be reached. */
void spvb_read_cfg(spvb_cfg *cfg, spvb_instruction *function);

/* The block of the function that defines `id`, or NULL. */
spvb_block *spvb_block_of(const spvb_cfg *cfg, spvb_id id);

/* A depth-first search: start one, then give it roots. It appends to `preorder` and `postorder`.
 * A structural search goes from a header to its merge block and its continue target before it
 * follows the branches, last to first. Its reverse postorder is the order of structured source. */
void spvb_start_search(spvb_cfg *cfg);
void spvb_search_from(spvb_cfg *cfg, spvb_block *root, bool is_structural);

/* These start a search of their own. The first takes any graph, irreducible ones too. The second
 * finds the loops that OpLoopMerge declares, reachable or not. */
void spvb_find_dominators(spvb_cfg *cfg);
void spvb_find_loops(spvb_cfg *cfg);

#endif
