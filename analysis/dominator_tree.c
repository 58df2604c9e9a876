/* Ancestor queries in a growing tree, by skew-binary jump pointers (Myers, "An applicative
 * random-access stack"). Besides its parent, each node points to one ancestor that is 1, 3, 7, 15,
 * ... levels up. A climb takes that jump unless it overshoots, and needs O(log depth) steps. */
#include "analysis/dominator_tree.h"

bool spvb_add_dominator_node(spvb_arena *arena, spvb_dominator_tree *tree, uint32_t parent)
{
    spvb_dominator_node node = {0};

    if (tree->count) {
        const spvb_dominator_node *near = &tree->items[parent];
        const spvb_dominator_node *middle = &tree->items[near->jump];
        const spvb_dominator_node *far = &tree->items[middle->jump];
        /* Two jumps of one length, and the step to the parent, make a jump of the next length. */
        bool joins_jumps = near->depth - middle->depth == middle->depth - far->depth;

        node = (spvb_dominator_node){parent, joins_jumps ? middle->jump : parent, near->depth + 1};
    }
    return SPVB_PUSH(arena, tree, node);
}

uint32_t spvb_dominator_after(const spvb_dominator_tree *tree, uint32_t node, uint32_t limit)
{
    for (const spvb_dominator_node *each; (each = &tree->items[node])->parent > limit;) {
        node = each->jump > limit ? each->jump : each->parent;
    }
    return node;
}

uint32_t spvb_common_dominator(const spvb_dominator_tree *tree, uint32_t a, uint32_t b)
{
    while (a != b) {
        uint32_t earlier = a < b ? a : b;
        uint32_t later = a < b ? b : a;

        a = earlier;
        b = tree->items[spvb_dominator_after(tree, later, earlier)].parent;
    }
    return a;
}
