/* The structurizer: gives any control flow graph the structure that a shader needs (2.11).
 *
 * It builds on N. Ramsey's "Beyond Relooper" (2022): the dominator tree of a reducible graph says
 * where each block belongs. A block with one way in nests in the branch that leads to it, as an
 * *arm*. A block where paths join is a *follower* of its immediate dominator, and comes behind that
 * block's construct. So invocations meet again as early as they can, and no block is copied.
 *
 * SPIR-V has no jump to a label further out, other than one break or continue. Any other jump sets
 * a *selector* to the number of its target, and falls through the merge blocks on its way. A block
 * that such a jump has to pass stands in a *guard*, which tests the selector:
 *
 *     a: if (p) goto b; else goto e;        a: if (p) {
 *     b: if (q) goto t; else goto e;            b: if (q) { t; selector = END; } else selector = E;
 *     t: goto end;                          } else selector = E;
 *     e: goto end;                          if (selector == E) { e; }
 *     end:                                  end:
 *
 * The steps, each a file, in their order:
 *
 *     prepare.c       removes dead blocks, and checks that definitions dominate their uses
 *     irreducible.c   gives each loop one entry
 *     graph.c         reads the blocks into nodes
 *     loop_nest.c     decides which blocks each loop holds, and its continue target
 *     tree.c          makes each node an arm, a follower, or the like
 *     layout.c        puts the blocks in order, and adds merge instructions and guards
 *     values.c        mends the phis, and the uses that a definition no longer dominates
 *
 * The merge instructions of the input are taken as advice, which is followed where it fits. */
#ifndef SPVB_POSTPROCESS_CONTROL_FLOW_STRUCTURE_H
#define SPVB_POSTPROCESS_CONTROL_FLOW_STRUCTURE_H

#include "analysis/cfg.h"
#include "postprocess/pass.h"

typedef struct cf_node cf_node;
typedef struct cf_loop cf_loop;

/* All the branches from one block to another. */
typedef struct cf_edge {
    cf_node *to;        /* For a back edge that needs a new continue target, that one. */
    spvb_block *target; /* What the input branches to. */
    spvb_id label;      /* What the output branches to. */
} cf_edge;

/* Where a node stands, relative to its parent in the tree. */
typedef enum cf_role {
    CF_FOLLOWER,   /* Behind the parent's selection, or simply behind the parent. */
    CF_ARM,        /* Inside the parent's selection. */
    CF_CONTINUING, /* The parent is a loop's header, and this is the continue target. */
    CF_EXIT,       /* The parent is a loop's header, and this is behind the loop. */
} cf_role;

struct cf_node {
    spvb_block *block;       /* NULL for a new continue target. */
    spvb_instruction *first; /* Its label, or a line in front of that. */
    cf_edge *edges;
    uint32_t edge_count;
    uint32_t entries; /* The edges that lead to it, but for back edges. */

    /* The input's advice. */
    spvb_words control; /* The mask of its merge instruction, and that mask's parameters. */
    cf_node *merged_by; /* The header that names it as its merge block. */
    bool keeps_merge;   /* It heads a selection whose merge block will be the declared one. */

    cf_loop *around; /* The innermost loop that holds it, not counting one that it heads. */
    cf_loop *heads;  /* Or NULL. */

    cf_node *parent;
    cf_role role;
    cf_node *followers; /* These two are linked by `next`, in topological order. */
    cf_node *exits;
    cf_node *next;
    /* Its selector: its number in a preorder of the tree. Every edge but a back edge leads to a
     * higher number. The nodes in its arms are those from there up to `arms_end`. */
    uint32_t order;
    uint32_t arms_end;

    uint32_t entries_laid_out;
};

/* A loop, or for number 0 the whole function. */
struct cf_loop {
    uint32_t number; /* In the graph's `loop_nest`. */
    cf_loop *outer;
    cf_node *header;
    cf_node *continuing; /* The continue target, which in a loop of one block is the header. */
    uint32_t end;        /* The first `order` behind the loop. */
    /* Of the edges that leave it, how many stay in the loop outside: those to its continue target,
     * and the others. */
    uint32_t outer_continues;
    uint32_t near_exits;
};

typedef struct cf_graph {
    spvb_pass *pass;
    spvb_module *module;
    spvb_arena *arena;
    spvb_cfg *cfg;

    cf_node *nodes; /* In reverse postorder, so pointers compare by that. */
    uint32_t node_count;
    cf_node **node_of_block;

    SPVB_ARRAY(cf_loop *) loops;
    spvb_dominator_tree loop_nest;
    uint32_t loop_depth; /* The greatest. */
} cf_graph;

static inline cf_node *cf_node_of(const cf_graph *graph, const spvb_block *block)
{
    return graph->node_of_block[block - graph->cfg->blocks.items];
}

/* The innermost loop that holds the node's code. */
static inline cf_loop *cf_loop_of(const cf_node *node)
{
    return node->heads ? node->heads : node->around;
}

static inline bool cf_is_switch(const cf_node *node)
{
    return node->block->terminator->opcode == SpvOpSwitch &&
           (node->edge_count > 1 || node->keeps_merge);
}

/* Whether the predecessor at `index` is not just the one before it again, for another branch. */
static inline bool cf_is_new_predecessor(const spvb_block *block, uint32_t index)
{
    return index == 0 || block->predecessors.items[index] != block->predecessors.items[index - 1];
}

/* Whether `a` dominates `b`, after spvb_find_dominators. */
static inline bool cf_dominates(const spvb_cfg *cfg, const spvb_block *a, const spvb_block *b)
{
    return spvb_common_dominator(&cfg->dominators, a->node, b->node) == a->node;
}

/* Whether the function in `cfg` obeys the rules of structured control flow. With
 * `reconverges_maximally`, also those of SPV_KHR_maximal_reconvergence. */
bool spvb_cf_is_structured(spvb_cfg *cfg, bool reconverges_maximally);

/* These two leave `cfg` up to date, with its dominators. */
void spvb_cf_prepare(spvb_pass *pass, spvb_cfg *cfg);
void spvb_cf_make_reducible(spvb_pass *pass, spvb_cfg *cfg);

/* It takes the merge instructions out of the code. */
cf_graph spvb_cf_read_graph(spvb_pass *pass, spvb_cfg *cfg);

void spvb_cf_nest_loops(cf_graph *graph);
void spvb_cf_build_tree(cf_graph *graph);
void spvb_cf_lay_out(cf_graph *graph);

/* Of the loops that hold `inner`, the one directly inside `outer`. */
cf_loop *spvb_cf_loop_within(const cf_graph *graph, const cf_loop *inner, const cf_loop *outer);

_Noreturn void spvb_cf_refuse_depth(const cf_graph *graph, const cf_node *node);

#endif
