/* The dominators of a finished function, by the Semi-NCA algorithm (Georgiadis, "Linear-time
 * algorithms for dominators and related problems"), in O(n log n) for any graph.
 *
 * Blocks are numbered in depth-first preorder. The semidominator of a block is the lowest-numbered
 * block with a path to it that passes only through blocks of higher numbers than its own. The first
 * phase finds those, last block to first, as Lengauer and Tarjan do. The second builds the tree,
 * first block to last: a block's immediate dominator is the nearest common ancestor (NCA) of its
 * semidominator and its parent in the search.
 *
 *     0 -> 1 -> 2     Block 2 has the parent 1, and by the path 0, 3, 2 the semidominator 0.
 *     0 -> 3 -> 2     Their nearest common ancestor, 0, is its immediate dominator. */
#include "analysis/cfg.h"

/* A block in the first phase. Those that are done form a forest, linked along the search's tree. */
typedef struct vertex {
    uint32_t semidominator;
    uint32_t least; /* The least semidominator from here up to, but not including, `ancestor`. */
    struct vertex *ancestor;
    struct vertex *below; /* The way back down, while a path is compressed. */
} vertex;

/* The least semidominator from `start` up to its root. Path compression links each vertex on the
 * way straight to that root, so that the next query is short. */
static uint32_t least_on_path(vertex *start)
{
    vertex *each = start;

    start->below = NULL;
    while (each->ancestor && each->ancestor->ancestor) {
        each->ancestor->below = each;
        each = each->ancestor;
    }
    for (each = each->below; each; each = each->below) {
        each->least = each->ancestor->least < each->least ? each->ancestor->least : each->least;
        each->ancestor = each->ancestor->ancestor;
    }
    return start->least;
}

static void find_semidominator(vertex *vertices, const spvb_block *block)
{
    vertex *own = &vertices[block->node];

    for (uint32_t i = 0; i < block->predecessors.count; i++) {
        const spvb_block *predecessor = block->predecessors.items[i];
        if (predecessor->is_reachable) {
            uint32_t least = least_on_path(&vertices[predecessor->node]);
            own->least = least < own->least ? least : own->least;
        }
    }
    own->semidominator = own->least;
    own->ancestor = &vertices[block->parent->node];
}

void spvb_find_dominators(spvb_cfg *cfg)
{
    spvb_dominator_tree *tree = &cfg->dominators;

    spvb_start_search(cfg);
    spvb_search_from(cfg, cfg->blocks.count ? cfg->blocks.items : NULL, false);
    spvb_block **blocks = cfg->preorder.items;
    uint32_t count = cfg->preorder.count;
    vertex *vertices = SPVB_NEW(cfg->arena, vertex, count);

    for (uint32_t i = 0; i < count; i++) {
        blocks[i]->node = vertices[i].least = i;
    }
    for (uint32_t i = count; i-- > 1;) {
        find_semidominator(vertices, blocks[i]);
    }
    tree->count = 0;
    spvb_add_dominator_node(cfg->arena, tree, 0);
    for (uint32_t i = 1; i < count; i++) {
        uint32_t dominator =
            spvb_common_dominator(tree, blocks[i]->parent->node, vertices[i].semidominator);
        spvb_add_dominator_node(cfg->arena, tree, dominator);
        blocks[i]->dominator = blocks[dominator];
    }
}
