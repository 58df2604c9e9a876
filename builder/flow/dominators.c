/* The graph of a function's blocks, with a dominator tree that grows as they begin. */
#include "builder/flow/ssa.h"

uint32_t spvb_dominator_after(const spvb_ssa *ssa, uint32_t node, uint32_t limit)
{
    for (const spvb_node *each; (each = &ssa->nodes.items[node])->dominator > limit;) {
        node = each->shortcut > limit ? each->shortcut : each->dominator;
    }
    return node;
}

static uint32_t common_dominator(const spvb_ssa *ssa, uint32_t a, uint32_t b)
{
    while (a != b) {
        uint32_t earlier = a < b ? a : b;
        uint32_t later = a < b ? b : a;

        a = earlier;
        b = ssa->nodes.items[spvb_dominator_after(ssa, later, earlier)].dominator;
    }
    return a;
}

/* Shortcuts span 1, 3, 7, ... levels, so that any climb takes a logarithmic number of steps
 * (Myers, "An applicative random-access stack"). */
static uint32_t shortcut_below(const spvb_ssa *ssa, uint32_t dominator)
{
    const spvb_node *near = &ssa->nodes.items[dominator];
    const spvb_node *middle = &ssa->nodes.items[near->shortcut];
    const spvb_node *far = &ssa->nodes.items[middle->shortcut];

    return near->depth - middle->depth == middle->depth - far->depth ? middle->shortcut : dominator;
}

void spvb_add_node(spvb_module *module, spvb_ssa *ssa, spvb_id label, const spvb_edge *edges,
                   uint32_t count)
{
    spvb_node node = {
        .label = label, .first_edge = ssa->edges.count, .edge_count = count, .loop = ssa->loop};

    node.dominator = count ? edges[0].node : 0;
    for (uint32_t i = 0; i < count; i++) {
        node.dominator = common_dominator(ssa, node.dominator, edges[i].node);
        SPVB_PUSH(&module->arena, &ssa->edges, edges[i]);
    }
    node.shortcut = shortcut_below(ssa, node.dominator);
    node.depth = ssa->nodes.items[node.dominator].depth + 1;
    if (SPVB_PUSH(&module->arena, &ssa->nodes, node)) {
        ssa->node = ssa->nodes.count - 1;
        ssa->has_assigned = false;
    }
}

bool spvb_start_graph(spvb_module *module, spvb_ssa *ssa)
{
    if (!ssa->nodes.count && SPVB_PUSH(&module->arena, &ssa->nodes, (spvb_node){0})) {
        spvb_add_node(module, ssa, SPVB_NO_ID, NULL, 0);
    }
    return !spvb_failed(module);
}

void spvb_open_loop_node(spvb_module *module, spvb_ssa *ssa)
{
    spvb_node *header = &ssa->nodes.items[ssa->node];

    /* The back edge comes later, and has to lie next to the other. */
    SPVB_PUSH(&module->arena, &ssa->edges, (spvb_edge){0});
    header->edge_count++;
    header->loop = ssa->node;
    header->loop_end = UINT32_MAX;
    ssa->loop = ssa->node;
}

void spvb_close_loop_node(spvb_ssa *ssa, spvb_edge back_edge)
{
    spvb_node *header = &ssa->nodes.items[ssa->loop];

    ssa->edges.items[header->first_edge + 1] = back_edge;
    header->loop_end = ssa->node;
    ssa->loop = ssa->nodes.items[header->dominator].loop;
}
