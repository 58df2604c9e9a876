/* Builds the call graph, and sorts it topologically. */
#include "analysis/call_graph.h"

#include "builder/core/operands.h"
#include "builder/core/query.h"

spvb_call_node *spvb_call_node_of(spvb_call_graph *graph, spvb_id id)
{
    spvb_call_node *node = spvb_find_call_node(graph, id);

    if (!node && (node = SPVB_NEW(graph->arena, spvb_call_node, 1))) {
        node->id = id;
        SPVB_PUSH(graph->arena, &graph->nodes, node);
        spvb_map_set_pointer(graph->arena, &graph->nodes_by_id, id, node);
    }
    return node;
}

void spvb_add_call(spvb_call_graph *graph, spvb_call_node *caller, spvb_call_node *callee)
{
    callee->is_used = true;
    if (caller && callee->last_user != caller) {
        callee->last_user = caller;
        SPVB_PUSH(graph->arena, &caller->edges, callee);
    }
}

/* Whether a word of `user` is the id of a node, or a literal that looks like one. Without this test
 * before the walk by the grammar, postprocess takes 30% longer on bench/hlsl/lighting.hlsl. */
static bool may_name_node(const spvb_module *module, const bool *has_node,
                          const spvb_instruction *user)
{
    for (uint32_t i = 0; i < user->count; i++) {
        if (user->operands[i] < module->definitions.count && has_node[user->operands[i]]) {
            return true;
        }
    }
    return false;
}

static void add_uses(spvb_call_graph *graph, const spvb_module *module, spvb_call_node *from,
                     spvb_instruction *user)
{
    SPVB_EACH_OPERAND (module, user, operand) {
        bool may_be_id = spvb_kind_is_id(operand.kind) || operand.kind == SPVB_KIND_UNKNOWN;
        spvb_call_node *used = may_be_id ? spvb_find_call_node(graph, *operand.word) : NULL;
        /* Debug info that names a function does not call it. */
        if (used &&
            !(spvb_is_extended(user) && spvb_opcode_of(module, used->id) == SpvOpFunction)) {
            spvb_add_call(graph, from, used);
        }
    }
}

void spvb_read_call_graph(spvb_call_graph *graph, const spvb_module *module,
                          bool (*is_tracked)(const spvb_module *, const spvb_instruction *))
{
    bool *has_node = SPVB_NEW(graph->arena, bool, module->definitions.count);

    SPVB_EACH (module, SPVB_SECTION_GLOBALS, each) {
        if (each->result && (is_tracked(module, each) || may_name_node(module, has_node, each))) {
            has_node[each->result] = spvb_call_node_of(graph, each->result);
        }
    }
    SPVB_EACH_FUNCTION (module, function) {
        has_node[function->result] = spvb_call_node_of(graph, function->result);
    }
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        spvb_call_node *node = graph->nodes.items[i];
        spvb_instruction *definition = spvb_lookup(module, node->id);

        if (definition->opcode != SpvOpFunction) {
            add_uses(graph, module, node, definition);
            continue;
        }
        SPVB_EACH_IN_FUNCTION (module, definition, user) {
            if (may_name_node(module, has_node, user)) {
                add_uses(graph, module, node, user);
            }
        }
    }
}

static void enter(spvb_call_graph *graph, spvb_call_node *node)
{
    if (!node->is_entered) {
        node->is_entered = true;
        SPVB_PUSH(graph->arena, &graph->path, node);
    } else if (!node->is_ordered) {
        node->is_recursive = true;
    }
}

void spvb_order_callees_first(spvb_call_graph *graph, spvb_call_node *root)
{
    enter(graph, root);
    while (graph->path.count) {
        spvb_call_node *top = SPVB_LAST(&graph->path);

        if (top->edges_followed < top->edges.count) {
            enter(graph, top->edges.items[top->edges_followed++]);
        } else {
            top->is_ordered = true;
            graph->path.count--;
            SPVB_PUSH(graph->arena, &graph->order, top);
        }
    }
}
