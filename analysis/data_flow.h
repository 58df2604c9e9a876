/* A sparse, flow-insensitive data-flow problem over ids. Each id has a set of facts, as bits, which
 * only grows. An edge says that the facts of one id matter to another. The user draws the edges,
 * seeds some facts, and says what crosses an edge:
 *
 *     for (spvb_id from; (from = spvb_next_changed(&flow));)
 *         SPVB_EACH_EDGE (&flow, from, edge)
 *             spvb_add_facts(&flow, edge->to, flow.nodes[from].facts);
 *
 * An id changes at most once for each bit, so the time is linear in the number of edges.
 * For a pass: it checks no allocation. */
#ifndef SPVB_ANALYSIS_DATA_FLOW_H
#define SPVB_ANALYSIS_DATA_FLOW_H

#include "builder/core/module.h"

typedef struct spvb_flow_edge {
    struct spvb_flow_edge *next;
    spvb_id to;
    uint32_t label; /* The user's own. */
} spvb_flow_edge;

typedef struct spvb_flow_node {
    spvb_flow_edge *edges;
    uint32_t facts;
    bool is_queued;
} spvb_flow_node;

typedef struct spvb_data_flow {
    spvb_arena *arena;
    spvb_flow_node *nodes; /* By id. */
    uint32_t bound;
    spvb_word_array worklist;
} spvb_data_flow;

/* For the ids that the module has so far. The calls below ignore any other word. */
spvb_data_flow spvb_start_data_flow(spvb_arena *arena, const spvb_module *module);

void spvb_add_flow_edge(spvb_data_flow *flow, spvb_id from, spvb_id to, uint32_t label);
void spvb_add_facts(spvb_data_flow *flow, spvb_id id, uint32_t facts);

static inline uint32_t spvb_facts_of(const spvb_data_flow *flow, spvb_id id)
{
    return id < flow->bound ? flow->nodes[id].facts : 0;
}

/* An id that has gained facts since it was last returned, or SPVB_NO_ID at the fixed point. */
spvb_id spvb_next_changed(spvb_data_flow *flow);

/* The parameter that follows an OpFunction or another parameter, or NULL. */
const spvb_instruction *spvb_next_parameter(const spvb_module *module,
                                            const spvb_instruction *previous);

/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is the name of a variable. */
#define SPVB_EACH_EDGE(flow, from, each)                                                           \
    for (const spvb_flow_edge *each = (flow)->nodes[from].edges; each; each = each->next)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
