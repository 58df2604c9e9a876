/* The call graph: which function calls which, and which global variables each one uses.
 *
 * A pass reads it from the code. The builder adds each call as it is emitted, which saves a walk.
 * Either then visits callees before their callers, and hands what it knows up the edges:
 *
 *     spvb_order_callees_first(&graph, entry);
 *     for each node of graph.order, for each callee of node->edges:
 *         node->facts |= callee->facts; */
#ifndef SPVB_ANALYSIS_CALL_GRAPH_H
#define SPVB_ANALYSIS_CALL_GRAPH_H

#include "builder/core/module.h"

typedef struct spvb_call_node spvb_call_node;
typedef SPVB_ARRAY(spvb_call_node *) spvb_call_nodes;

/* A function, a global variable, or a declaration that leads to one, such as a constant pointer. */
struct spvb_call_node {
    spvb_id id;
    spvb_call_nodes edges; /* What it calls or uses, in the order of first use. */
    uint32_t facts;        /* The user's own. Zero at first. */
    bool is_used;          /* Called, if it is a function. */

    /* Set by spvb_order_callees_first. */
    bool is_recursive; /* Of each cycle that was met, at least one node has this. */
    bool is_entered;
    bool is_ordered;
    uint32_t edges_followed;

    const spvb_call_node *last_user;
};

/* Set `arena` and zero the rest. */
typedef struct spvb_call_graph {
    spvb_arena *arena;
    spvb_call_nodes nodes; /* Oldest first. */
    spvb_call_nodes order;
    spvb_call_nodes path;
    spvb_map nodes_by_id;
} spvb_call_graph;

static inline spvb_call_node *spvb_find_call_node(const spvb_call_graph *graph, spvb_id id)
{
    return spvb_map_get_pointer(&graph->nodes_by_id, id);
}

/* The node of an id, which is added if need be. NULL if memory ran out. */
spvb_call_node *spvb_call_node_of(spvb_call_graph *graph, spvb_id id);

/* Adds an edge, unless the last one to `callee` came from `caller` too. `caller` may be NULL if it
 * is not known. */
void spvb_add_call(spvb_call_graph *graph, spvb_call_node *caller, spvb_call_node *callee);

/* Adds every function of the module and the global variables that `is_tracked` picks. A word that
 * is newer than the grammar counts as a use. For a pass: it checks no allocation. */
void spvb_read_call_graph(spvb_call_graph *graph, const spvb_module *module,
                          bool (*is_tracked)(const spvb_module *, const spvb_instruction *));

/* Appends to `order` what `root` reaches and is not there yet, in depth-first postorder. So each
 * node follows all that it has an edge to, but for an edge that closes a cycle. */
void spvb_order_callees_first(spvb_call_graph *graph, spvb_call_node *root);

#endif
