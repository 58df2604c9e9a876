/* The edges and the worklist of a data-flow problem. */
#include "analysis/data_flow.h"

spvb_data_flow spvb_start_data_flow(spvb_arena *arena, const spvb_module *module)
{
    uint32_t bound = module->definitions.count;

    return (spvb_data_flow){arena, SPVB_NEW(arena, spvb_flow_node, bound), .bound = bound};
}

static bool is_node(const spvb_data_flow *flow, spvb_id id)
{
    return id && id < flow->bound;
}

void spvb_add_flow_edge(spvb_data_flow *flow, spvb_id from, spvb_id to, uint32_t label)
{
    if (is_node(flow, from) && is_node(flow, to)) {
        spvb_flow_edge *edge = spvb_arena_object(flow->arena, sizeof *edge);
        *edge = (spvb_flow_edge){flow->nodes[from].edges, to, label};
        flow->nodes[from].edges = edge;
    }
}

void spvb_add_facts(spvb_data_flow *flow, spvb_id id, uint32_t facts)
{
    if (!is_node(flow, id) || !(facts & ~flow->nodes[id].facts)) {
        return;
    }
    flow->nodes[id].facts |= facts;
    if (!flow->nodes[id].is_queued) {
        flow->nodes[id].is_queued = true;
        SPVB_PUSH(flow->arena, &flow->worklist, id);
    }
}

spvb_id spvb_next_changed(spvb_data_flow *flow)
{
    spvb_id id = flow->worklist.count ? SPVB_POP(&flow->worklist) : SPVB_NO_ID;

    flow->nodes[id].is_queued = false;
    return id;
}

const spvb_instruction *spvb_next_parameter(const spvb_module *module,
                                            const spvb_instruction *previous)
{
    const spvb_instruction *next = spvb_after(module, previous);

    while (next->opcode == SpvOpLine || next->opcode == SpvOpNoLine) {
        next = spvb_after(module, next);
    }
    return next->opcode == SpvOpFunctionParameter ? next : NULL;
}
