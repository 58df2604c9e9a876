/* The graph that SSA construction works on: a node for each block, added as the block begins. By
 * then all its predecessors are known but for a loop's back edge, which changes no dominator. So
 * its immediate dominator is the nearest common one of those predecessors. */
#include "builder/flow/ssa.h"

void spvb_add_node(spvb_module *module, spvb_ssa *ssa, spvb_id label, const spvb_edge *edges,
                   uint32_t count)
{
    spvb_node node = {
        .label = label, .first_edge = ssa->edges.count, .edge_count = count, .loop = ssa->loop};
    uint32_t dominator = count ? edges[0].node : 0;

    for (uint32_t i = 0; i < count; i++) {
        dominator = spvb_common_dominator(&ssa->dominators, dominator, edges[i].node);
        SPVB_PUSH(&module->arena, &ssa->edges, edges[i]);
    }
    if (spvb_add_dominator_node(&module->arena, &ssa->dominators, dominator) &&
        SPVB_PUSH(&module->arena, &ssa->nodes, node)) {
        ssa->node = ssa->nodes.count - 1;
        ssa->has_assigned = false;
    }
}

bool spvb_start_graph(spvb_module *module, spvb_ssa *ssa)
{
    if (ssa->nodes.count) {
        return !spvb_failed(module);
    }
    ssa->dominators.count = 0;
    if (spvb_add_dominator_node(&module->arena, &ssa->dominators, 0) &&
        SPVB_PUSH(&module->arena, &ssa->nodes, (spvb_node){0})) {
        spvb_add_node(module, ssa, SPVB_NO_ID, NULL, 0);
    }
    return !spvb_failed(module);
}

void spvb_open_loop_node(spvb_module *module, spvb_ssa *ssa)
{
    spvb_node *header = &ssa->nodes.items[ssa->node];

    /* Reserves the back edge's entry, since a node's edges must be adjacent. */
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
    ssa->loop = ssa->nodes.items[ssa->dominators.items[ssa->loop].parent].loop;
}
