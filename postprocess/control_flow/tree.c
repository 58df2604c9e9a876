/* Gives each node its parent and its role, and numbers the nodes.
 *
 * The tree is the dominator tree, in which a finished loop counts as one node: a block outside a
 * loop whose immediate dominator is inside becomes a child of the header. A declared merge block
 * moves up to its header in the same way.
 *
 * An edge is *loose* in a subtree if it leaves it, and is no break or continue. Such an edge has to
 * fall through the merge blocks, and needs a guard on whatever comes behind them. So where only one
 * arm of a branch has loose edges, that arm can follow the selection at no cost, and a chain of
 * early exits does not nest:
 *
 *     if (p) { return; } else { rest }      becomes      if (p) { return; } rest */
#include "postprocess/control_flow/structure.h"

#include <assert.h>

typedef struct subtree {
    uint32_t size;
    uint32_t loose_edges;
    const cf_node *innermost_switch; /* Whose arms hold it. */
    uint32_t size_by_role[CF_EXIT + 1];
    uint32_t next_by_role[CF_EXIT + 1];
} subtree;

typedef struct builder {
    cf_graph *graph;
    spvb_dominator_tree ancestry;
    subtree *subtrees;
} builder;

static uint32_t rank_of(const builder *state, const cf_node *node)
{
    return (uint32_t)(node - state->graph->nodes);
}

static subtree *subtree_of(const builder *state, const cf_node *node)
{
    return &state->subtrees[rank_of(state, node)];
}

static cf_node *common_ancestor(const builder *state, const cf_node *a, const cf_node *b)
{
    return &state->graph->nodes[spvb_common_dominator(&state->ancestry, rank_of(state, a),
                                                      rank_of(state, b))];
}

static bool is_in_continue_construct(const builder *state, const cf_node *node, const cf_loop *loop)
{
    const cf_node *continuing = loop->continuing;

    return continuing && continuing->block && continuing != loop->header &&
           cf_dominates(state->graph->cfg, continuing->block, node->block);
}

/* The header of the selection that names the node as its merge block, if it is in the same loop and
 * on the same side of that loop's continue target. */
static cf_node *declaring_selection(const builder *state, const cf_node *node)
{
    cf_node *header = node->merged_by;

    return header && !header->block->continue_target && header->block->successors.count &&
                   header->block->terminator->opcode != SpvOpBranch &&
                   cf_loop_of(header) == node->around && node->around->continuing != node &&
                   is_in_continue_construct(state, header, node->around) ==
                       is_in_continue_construct(state, node, node->around)
               ? header
               : NULL;
}

static void choose_parent(const builder *state, cf_node *node)
{
    cf_node *header = declaring_selection(state, node);
    cf_node *parent = header && header->keeps_merge ? header : NULL;
    bool is_declared = parent != NULL;

    for (uint32_t i = 0; i < node->block->predecessors.count; i++) {
        cf_node *source = cf_node_of(state->graph, node->block->predecessors.items[i]);
        if (source < node) {
            parent = parent ? common_ancestor(state, parent, source) : source;
        }
    }
    assert(parent); /* Every node but the first has a predecessor in front of it. */
    if (node->around->continuing == node) {
        node->parent = node->around->header;
        node->role = CF_CONTINUING;
    } else if (cf_loop_of(parent) != node->around) {
        node->parent = spvb_cf_loop_within(state->graph, cf_loop_of(parent), node->around)->header;
        node->role = CF_EXIT;
    } else {
        bool has_choice = parent->edge_count > 1 || cf_is_switch(parent);
        node->parent = parent;
        node->role = node->entries == 1 && has_choice && !is_declared ? CF_ARM : CF_FOLLOWER;
    }
}

static bool is_back_edge(const cf_node *from, const cf_edge *edge)
{
    return edge->to == cf_loop_of(from)->header;
}

/* Counts an edge for the loops that it leaves, and as loose from where it begins to fall. */
static void count_edge(const builder *state, const cf_node *from, const cf_edge *edge)
{
    const cf_node *to = edge->to;

    if (cf_loop_of(from) != to->around) {
        cf_loop *left = spvb_cf_loop_within(state->graph, cf_loop_of(from), to->around);

        left->outer_continues += to->role == CF_CONTINUING;
        left->near_exits += to->role != CF_CONTINUING;
        from = left->header;
    }
    if (to->role == CF_CONTINUING) {
        return;
    }
    const cf_node *broken = subtree_of(state, from)->innermost_switch;
    subtree_of(state, broken && to->parent <= broken ? broken : from)->loose_edges++;
    subtree_of(state, to->parent)->loose_edges--;
}

static void measure_subtrees(const builder *state)
{
    const cf_graph *graph = state->graph;

    for (uint32_t i = 0; i < graph->loops.count; i++) {
        graph->loops.items[i]->outer_continues = graph->loops.items[i]->near_exits = 0;
    }
    for (uint32_t i = graph->node_count; i-- > 0;) {
        const cf_node *node = &graph->nodes[i];
        subtree *own = &state->subtrees[i];

        for (uint32_t j = 0; j < node->edge_count; j++) {
            if (!is_back_edge(node, &node->edges[j])) {
                count_edge(state, node, &node->edges[j]);
            }
        }
        own->size += node->heads && !node->heads->continuing->block ? 2 : 1;
        if (node->parent) {
            subtree_of(state, node->parent)->size += own->size;
            subtree_of(state, node->parent)->loose_edges += own->loose_edges;
        }
    }
}

static void grow_tree(builder *state)
{
    const cf_graph *graph = state->graph;

    memset(state->subtrees, 0, graph->node_count * sizeof *state->subtrees);
    state->ancestry.count = 0;
    spvb_add_dominator_node(graph->arena, &state->ancestry, 0);
    for (uint32_t i = 1; i < graph->node_count; i++) {
        cf_node *node = &graph->nodes[i];

        choose_parent(state, node);
        spvb_add_dominator_node(graph->arena, &state->ancestry, rank_of(state, node->parent));
        state->subtrees[i].innermost_switch =
            node->role == CF_ARM && cf_is_switch(node->parent)
                ? node->parent
                : subtree_of(state, node->parent)->innermost_switch;
    }
    measure_subtrees(state);
}

/* A switch keeps its merge block in any case, since that is where its breaks go. */
static void keep_switch_merges(const builder *state)
{
    for (uint32_t i = 0; i < state->graph->node_count; i++) {
        cf_node *header = declaring_selection(state, &state->graph->nodes[i]);

        if (header && header->block->terminator->opcode == SpvOpSwitch) {
            header->keeps_merge = true;
        }
    }
}

/* An `if` keeps it unless an edge passes it by. Returns whether the tree has to change for that. */
static bool keep_if_merges(const builder *state)
{
    bool has_changed = false;

    for (uint32_t i = 0; i < state->graph->node_count; i++) {
        const cf_node *node = &state->graph->nodes[i];
        cf_node *header = declaring_selection(state, node);

        if (header && header->edge_count == 2 && !header->keeps_merge &&
            subtree_of(state, header)->loose_edges == state->subtrees[i].loose_edges) {
            header->keeps_merge = true;
            has_changed |= node->parent != header || node->role != CF_FOLLOWER;
        }
    }
    return has_changed;
}

/* For a branch without followers: the arm that can be one at no cost, or NULL. */
static cf_node *find_main_arm(const builder *state, const cf_node *node)
{
    cf_node *largest = NULL;
    cf_node *loose = NULL;
    uint32_t loose_count = 0;

    for (uint32_t i = 0; i < node->edge_count; i++) {
        cf_node *to = node->edges[i].to;
        const cf_node *broken = subtree_of(state, node)->innermost_switch;

        if (to->role == CF_ARM && to->parent == node) {
            const subtree *arm = subtree_of(state, to);
            largest = largest && subtree_of(state, largest)->size > arm->size ? largest : to;
            loose = arm->loose_edges ? to : loose;
            loose_count += arm->loose_edges != 0;
        } else if (to->around == cf_loop_of(node) && to->role != CF_CONTINUING) {
            loose_count += !broken || to->parent > broken;
        }
    }
    if (cf_is_switch(node)) {
        return subtree_of(state, node)->loose_edges ? NULL : largest;
    }
    return loose_count == 0 ? largest : (loose_count == 1 ? loose : NULL);
}

static void link_children(const builder *state)
{
    for (uint32_t i = state->graph->node_count; i-- > 0;) {
        cf_node *node = &state->graph->nodes[i];
        cf_node *main_arm = node->followers ? NULL : find_main_arm(state, node);

        if (main_arm) {
            main_arm->role = CF_FOLLOWER;
            node->followers = main_arm;
        }
        if (node->parent && (node->role == CF_FOLLOWER || node->role == CF_EXIT)) {
            cf_node **list =
                node->role == CF_EXIT ? &node->parent->exits : &node->parent->followers;
            node->next = *list;
            *list = node;
        }
    }
}

/* A subtree has its root first, and then its arms, followers, continue target and exits. */
static void number_node(const builder *state, cf_node *node)
{
    subtree *own = subtree_of(state, node);
    cf_loop *loop = node->heads;

    if (node->parent) {
        uint32_t *next = &subtree_of(state, node->parent)->next_by_role[node->role];
        node->order = *next;
        *next += own->size;
    }
    node->arms_end = node->order + 1 + own->size_by_role[CF_ARM];
    own->next_by_role[CF_ARM] = node->order + 1;
    own->next_by_role[CF_FOLLOWER] = node->arms_end;
    own->next_by_role[CF_CONTINUING] = node->arms_end + own->size_by_role[CF_FOLLOWER];
    own->next_by_role[CF_EXIT] = node->order + own->size - own->size_by_role[CF_EXIT];
    if (loop) {
        loop->end = own->next_by_role[CF_EXIT];
    }
    if (loop && !loop->continuing->block) {
        loop->continuing->order = loop->end - 1;
    }
}

void spvb_cf_build_tree(cf_graph *graph)
{
    builder state = {graph, .subtrees = SPVB_NEW(graph->arena, subtree, graph->node_count)};

    keep_switch_merges(&state);
    grow_tree(&state);
    if (keep_if_merges(&state)) {
        grow_tree(&state);
    }
    link_children(&state);
    for (uint32_t i = 1; i < graph->node_count; i++) {
        const cf_node *node = &graph->nodes[i];
        subtree_of(&state, node->parent)->size_by_role[node->role] += state.subtrees[i].size;
    }
    for (uint32_t i = 0; i < graph->node_count; i++) {
        number_node(&state, &graph->nodes[i]);
    }
    graph->loops.items[0]->end = state.subtrees[0].size;
}
