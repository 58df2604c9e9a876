/* A dominator tree that grows by one leaf at a time, and can be asked while it grows.
 *
 * Block A dominates block B if every path from the entry to B passes A. The nearest such A is B's
 * parent in the tree. Nodes are numbered from 0, the root, in the order in which they are added, so
 * a dominator has a lower number than what it dominates.
 *
 * The builder adds a node as each block begins. For a finished function see spvb_find_dominators
 * in cfg.h, which builds the same tree. */
#ifndef SPVB_ANALYSIS_DOMINATOR_TREE_H
#define SPVB_ANALYSIS_DOMINATOR_TREE_H

#include "support/array.h"

typedef struct spvb_dominator_node {
    uint32_t parent; /* The immediate dominator. The root is its own. */
    uint32_t jump;   /* An ancestor further up, which makes a climb logarithmic. */
    uint32_t depth;
} spvb_dominator_node;

/* A zeroed one is empty. */
typedef SPVB_ARRAY(spvb_dominator_node) spvb_dominator_tree;

/* Adds a leaf, or the root with `parent` 0. False if memory ran out. */
bool spvb_add_dominator_node(spvb_arena *arena, spvb_dominator_tree *tree, uint32_t parent);

/* Of `node` and its dominators, the first whose number is above `limit`, as that of `node` is. */
uint32_t spvb_dominator_after(const spvb_dominator_tree *tree, uint32_t node, uint32_t limit);

/* The nearest node that dominates both. It is `a` exactly if `a` dominates `b`. */
uint32_t spvb_common_dominator(const spvb_dominator_tree *tree, uint32_t a, uint32_t b);

#endif
