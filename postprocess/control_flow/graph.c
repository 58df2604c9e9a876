/* Reads the blocks of a reducible function into nodes, and their merge instructions into advice. */
#include "postprocess/control_flow/structure.h"

void spvb_cf_refuse_depth(const cf_graph *graph, const cf_node *node)
{
    spvb_refuse(graph->pass, node->block->terminator,
                "in %s lies in too many loops and branches, past SPIR-V's limit of %u on the "
                "nesting of control flow. Move some of them into another function",
                spvb_describe(graph->module, graph->cfg->function).text,
                SPVB_LIMIT_CONTROL_FLOW_DEPTH);
}

/* `last_source` has for each node the last one that was given an edge to it. */
static void add_edges(const cf_graph *graph, cf_node *node, const cf_node **last_source)
{
    const spvb_block_list *targets = &node->block->successors;

    node->edges = SPVB_NEW(graph->arena, cf_edge, targets->count);
    for (uint32_t i = 0; i < targets->count; i++) {
        cf_node *to = cf_node_of(graph, targets->items[i]);

        if (last_source[to - graph->nodes] != node) {
            last_source[to - graph->nodes] = node;
            node->edges[node->edge_count++] = (cf_edge){.to = to, .target = to->block};
            to->entries += to > node;
        }
    }
}

static void take_advice(const cf_graph *graph, cf_node *node)
{
    const spvb_block *block = node->block;
    spvb_instruction *merge = spvb_before(graph->module, block->terminator);
    uint32_t labels = block->continue_target ? 2 : 1;

    if (!block->merge) {
        return;
    }
    node->control = (spvb_words){merge->operands + labels, merge->count - labels};
    spvb_unlink(graph->module, merge);

    /* Of two headers that name one merge block, the outer one comes first. */
    cf_node *named = cf_node_of(graph, block->merge);
    if (named != node && !named->merged_by && cf_dominates(graph->cfg, block, block->merge)) {
        named->merged_by = node;
    }
}

cf_graph spvb_cf_read_graph(spvb_pass *pass, spvb_cfg *cfg)
{
    uint32_t count = cfg->blocks.count;
    const cf_node **last_source = SPVB_NEW(cfg->arena, const cf_node *, count);
    cf_graph graph = {.pass = pass,
                      .module = cfg->module,
                      .arena = cfg->arena,
                      .cfg = cfg,
                      .nodes = SPVB_NEW(cfg->arena, cf_node, count),
                      .node_count = count,
                      .node_of_block = SPVB_NEW(cfg->arena, cf_node *, count)};

    for (uint32_t i = 0; i < count; i++) {
        graph.nodes[i].block = cfg->postorder.items[count - 1 - i];
        graph.node_of_block[graph.nodes[i].block - cfg->blocks.items] = &graph.nodes[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        add_edges(&graph, &graph.nodes[i], last_source);
        take_advice(&graph, &graph.nodes[i]);
    }
    /* A line between two blocks belongs to the second. */
    graph.nodes[0].first = cfg->blocks.items[0].label;
    for (uint32_t i = 1; i < count; i++) {
        graph.node_of_block[i]->first =
            spvb_after(cfg->module, cfg->blocks.items[i - 1].terminator);
    }
    return graph;
}
