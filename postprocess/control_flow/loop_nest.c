/* Decides which blocks each loop holds, and which is its continue target.
 *
 * A loop holds at least its natural loop: the blocks that reach a back edge without passing the
 * header. Tarjan's method finds those, inner loops first, with a union-find that lets a finished
 * loop count as one block. All else comes behind the loop, where the invocations that left in
 * different iterations have met again. There are two exceptions:
 * - A loop whose merge block is declared keeps what was written in front of that.
 * - A *tail* stays in a loop that has other exits. That is a short block which cannot tell who runs
 *   beside it, such as that of `if (found) { result = i; break; }`. It saves a selector. In just
 *   that shape, where it leads to the header's own exit, it may have subgroup instructions too. The
 *   graph cannot tell this from a jump out of the loop, but sources far more often mean it. */
#include "analysis/effects.h"
#include "postprocess/control_flow/structure.h"

enum {
    LONGEST_TAIL = 32, /* In instructions. Inside the loop, a subgroup may run it many times. */
};

typedef struct node_facts {
    cf_node *natural_header; /* Of the innermost natural loop around it, other than its own. */
    cf_node *leader;         /* In the union-find. NULL for the root of a set. */
    bool is_tail;
    bool is_continuing;

    /* Of a header. */
    cf_node *latch; /* The last source of a back edge. */
    uint32_t latch_count;
    uint32_t exits;
    uint32_t exits_that_go_on; /* Those that do not lead to a tail which leaves the function. */
    const cf_node *last_join;  /* In front of the latch. */
} node_facts;

typedef struct nesting {
    cf_graph *graph;
    node_facts *facts;
    SPVB_ARRAY(cf_node *) pending;
} nesting;

static node_facts *facts_of(const nesting *state, const cf_node *node)
{
    return &state->facts[node - state->graph->nodes];
}

static cf_node *predecessor(const nesting *state, const cf_node *node, uint32_t index)
{
    return cf_node_of(state->graph, node->block->predecessors.items[index]);
}

static void push_predecessors(nesting *state, const cf_node *node)
{
    for (uint32_t i = 0; i < node->block->predecessors.count; i++) {
        SPVB_PUSH(state->graph->arena, &state->pending, predecessor(state, node, i));
    }
}

static cf_node *find_leader(const nesting *state, cf_node *node)
{
    cf_node *root = node;

    while (facts_of(state, root)->leader) {
        root = facts_of(state, root)->leader;
    }
    while (node != root) {
        cf_node *next = facts_of(state, node)->leader;
        facts_of(state, node)->leader = root;
        node = next;
    }
    return root;
}

static void find_natural_loop(nesting *state, cf_node *header)
{
    node_facts *loop = facts_of(state, header);

    for (uint32_t i = 0; i < header->block->predecessors.count; i++) {
        if (predecessor(state, header, i) >= header && cf_is_new_predecessor(header->block, i)) {
            loop->latch = predecessor(state, header, i);
            loop->latch_count++;
            SPVB_PUSH(state->graph->arena, &state->pending, loop->latch);
        }
    }
    while (state->pending.count) {
        cf_node *member = find_leader(state, SPVB_POP(&state->pending));

        if (member != header) {
            facts_of(state, member)->leader = facts_of(state, member)->natural_header = header;
            push_predecessors(state, member);
        }
    }
}

/* Whether the block has at most `limit` instructions, of which none depends on which invocations
 * run it together. A call may. */
static bool is_solitary(const spvb_module *module, const spvb_block *block, uint32_t limit)
{
    SPVB_EACH_BETWEEN (module, block->label, block->end, each) {
        if (spvb_is_code(module, each) && each->opcode != SpvOpKill &&
            each->opcode != SpvOpTerminateInvocation &&
            (limit-- == 0 || spvb_effects_of(module, each) & SPVB_IS_CONVERGENT)) {
            return false;
        }
    }
    return true;
}

/* A barrier, a derivative or a call needs all invocations, which only the loop's end gives. */
static bool needs_everyone(const spvb_module *module, const spvb_block *block)
{
    SPVB_EACH_BETWEEN (module, block->label, block->end, each) {
        bool is_of_subgroup = each->opcode >= SpvOpGroupNonUniformElect &&
                              each->opcode <= SpvOpGroupNonUniformLogicalXor;
        if (spvb_is_code(module, each) && !is_of_subgroup &&
            spvb_effects_of(module, each) & SPVB_IS_CONVERGENT) {
            return true;
        }
    }
    return false;
}

static bool ends_in_break(const cf_node *header, const cf_node *node)
{
    return node->edge_count == 1 && header->edge_count == 2 &&
           node->block->predecessors.items[0] != header->block &&
           (header->edges[0].to == node->edges[0].to || header->edges[1].to == node->edges[0].to);
}

static bool is_tail(const nesting *state, const cf_node *header, const cf_node *node)
{
    const spvb_module *module = state->graph->module;
    bool ends_at_join = node->edge_count == 1 && node->edges[0].to->entries > 1;

    return node->entries == 1 && !node->merged_by && !facts_of(state, node)->latch &&
           (!node->edge_count || ends_at_join) &&
           (is_solitary(module, node->block, LONGEST_TAIL) ||
            (ends_in_break(header, node) && !is_solitary(module, node->block, UINT32_MAX) &&
             !needs_everyone(module, node->block)));
}

static void count_exits(const nesting *state, const cf_node *node)
{
    const cf_node *header =
        facts_of(state, node)->latch ? node : facts_of(state, node)->natural_header;

    for (uint32_t i = 0; header && i < node->edge_count; i++) {
        const cf_node *to = node->edges[i].to;
        node_facts *target = facts_of(state, to);

        if (to != header && target->natural_header != header) {
            target->is_tail = to > node && is_tail(state, header, to);
            facts_of(state, header)->exits++;
            facts_of(state, header)->exits_that_go_on += !target->is_tail || to->edge_count;
        }
    }
}

static const spvb_block *declared_merge(const cf_graph *graph, const cf_node *header)
{
    const spvb_block *block = header->block;

    return block->continue_target && cf_node_of(graph, block->merge)->merged_by == header
               ? block->merge
               : NULL;
}

/* Whether a block outside the natural loop goes inside. All its predecessors are there. */
static bool takes_in(const nesting *state, const cf_loop *loop, const cf_node *node)
{
    const spvb_block *merge = declared_merge(state->graph, loop->header);
    node_facts *header = facts_of(state, loop->header);

    if (merge) {
        bool leads_to_merge = node->edge_count == 1 && node->edges[0].target == merge;
        return node->block != merge && (node->block < merge || leads_to_merge);
    }
    if (!facts_of(state, node)->is_tail) {
        return false;
    }
    if (node->edge_count) {
        return header->exits_that_go_on > 1;
    }
    /* The last way out stays one. */
    return header->exits > 1 && header->exits--;
}

static cf_loop *choose_loop(const nesting *state, const cf_node *node)
{
    const cf_graph *graph = state->graph;
    const cf_node *natural_header = facts_of(state, node)->natural_header;
    const cf_loop *natural = natural_header ? natural_header->heads : graph->loops.items[0];
    cf_loop *loop = NULL;

    for (uint32_t i = 0; i < node->block->predecessors.count; i++) {
        const cf_node *source = predecessor(state, node, i);

        if (source < node) {
            uint32_t number = cf_loop_of(source)->number;
            loop = graph->loops
                       .items[loop ? spvb_common_dominator(&graph->loop_nest, loop->number, number)
                                   : number];
        }
    }
    while (loop && loop != natural && !takes_in(state, loop, node)) {
        loop = loop->outer;
    }
    return loop ? loop : graph->loops.items[0];
}

static cf_loop *add_loop(cf_graph *graph, cf_node *header, cf_loop *outer)
{
    cf_loop *loop = spvb_arena_object(graph->arena, sizeof *loop);

    *loop = (cf_loop){.number = graph->loops.count, .outer = outer, .header = header};
    SPVB_PUSH(graph->arena, &graph->loops, loop);
    spvb_add_dominator_node(graph->arena, &graph->loop_nest, outer ? outer->number : 0);

    uint32_t depth = SPVB_LAST(&graph->loop_nest).depth;
    if (depth > SPVB_LIMIT_CONTROL_FLOW_DEPTH) {
        spvb_cf_refuse_depth(graph, header);
    }
    graph->loop_depth = depth > graph->loop_depth ? depth : graph->loop_depth;
    return loop;
}

cf_loop *spvb_cf_loop_within(const cf_graph *graph, const cf_loop *inner, const cf_loop *outer)
{
    return graph->loops
        .items[spvb_dominator_after(&graph->loop_nest, inner->number, outer->number)];
}

static void assign_loop(const nesting *state, cf_node *node)
{
    node->around = choose_loop(state, node);
    if (facts_of(state, node)->latch) {
        node->heads = add_loop(state->graph, node, node->around);
    }
    node_facts *header = node->around->header ? facts_of(state, node->around->header) : NULL;
    if (header && node->entries > 1 && node < header->latch) {
        header->last_join = node;
    }
}

/* A continue construct ends in the one latch, which may only repeat or leave the loop. */
static bool can_end_continue_construct(const nesting *state, const cf_loop *loop)
{
    const node_facts *header = facts_of(state, loop->header);
    const cf_node *latch = header->latch;

    if (header->latch_count > 1 || cf_loop_of(latch) != loop ||
        latch->block->terminator->opcode == SpvOpSwitch) {
        return false;
    }
    for (uint32_t i = 0; i < latch->edge_count; i++) {
        const cf_node *to = latch->edges[i].to;
        if (to > latch && to->around == loop) {
            return false;
        }
    }
    return true;
}

/* Whether all paths from `start` lead to the latch, and all paths to the latch pass `start`. */
static bool is_continue_construct(nesting *state, const cf_loop *loop, cf_node *start)
{
    const cf_node *latch = facts_of(state, loop->header)->latch;
    bool is_closed = cf_loop_of(start) == loop && start != loop->header &&
                     cf_dominates(state->graph->cfg, start->block, latch->block);

    facts_of(state, start)->is_continuing = true;
    SPVB_PUSH(state->graph->arena, &state->pending, start);
    for (uint32_t i = 0; is_closed && i < state->pending.count; i++) {
        const cf_node *node = state->pending.items[i];

        is_closed = node->edge_count && node >= start && node <= latch;
        for (uint32_t j = 0; node != latch && is_closed && j < node->edge_count; j++) {
            cf_node *to = cf_node_of(state->graph, node->edges[j].target);
            const cf_node *natural_header = facts_of(state, to)->natural_header;

            is_closed = natural_header && natural_header >= loop->header;
            if (!facts_of(state, to)->is_continuing) {
                facts_of(state, to)->is_continuing = true;
                SPVB_PUSH(state->graph->arena, &state->pending, to);
            }
        }
    }
    while (state->pending.count) {
        facts_of(state, SPVB_POP(&state->pending))->is_continuing = false;
    }
    return is_closed;
}

/* Invocations need not meet at a continue target, as they do at a merge block. So a latch where
 * paths join serves only if it cannot tell, and if a `continue` may save a selector. */
static bool is_latch_fit_to_continue(const nesting *state, const cf_loop *loop)
{
    const node_facts *header = facts_of(state, loop->header);
    const cf_node *latch = header->latch;
    bool passes_a_join =
        header->last_join && header->last_join > cf_node_of(state->graph, latch->block->dominator);

    return !latch->merged_by && (latch->entries == 1 || passes_a_join) &&
           is_solitary(state->graph->module, latch->block, UINT32_MAX);
}

/* A block of the input that can be the continue target, or NULL. */
static cf_node *find_continue_target(nesting *state, const cf_loop *loop)
{
    const spvb_block *declared = loop->header->block->continue_target;
    cf_node *latch = facts_of(state, loop->header)->latch;

    if (!can_end_continue_construct(state, loop)) {
        return NULL;
    }
    if (declared && is_continue_construct(state, loop, cf_node_of(state->graph, declared))) {
        return cf_node_of(state->graph, declared);
    }
    return latch == loop->header || is_latch_fit_to_continue(state, loop) ? latch : NULL;
}

static void add_continue_target(const cf_graph *graph, cf_loop *loop, uint32_t latch_count)
{
    loop->continuing = SPVB_NEW(graph->arena, cf_node, 1);
    *loop->continuing = (cf_node){.entries = latch_count, .around = loop, .role = CF_CONTINUING};
}

static void redirect_back_edges(const cf_node *node)
{
    for (uint32_t i = 0; i < node->edge_count; i++) {
        cf_edge *edge = &node->edges[i];

        if (edge->to <= node && !edge->to->heads->continuing->block) {
            edge->to = edge->to->heads->continuing;
        }
    }
}

void spvb_cf_nest_loops(cf_graph *graph)
{
    nesting state = {graph, .facts = SPVB_NEW(graph->arena, node_facts, graph->node_count)};

    for (uint32_t i = graph->node_count; i-- > 0;) {
        find_natural_loop(&state, &graph->nodes[i]);
    }
    for (uint32_t i = 0; i < graph->node_count; i++) {
        count_exits(&state, &graph->nodes[i]);
    }
    add_loop(graph, NULL, NULL);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        assign_loop(&state, &graph->nodes[i]);
    }
    for (uint32_t i = 1; i < graph->loops.count; i++) {
        cf_loop *loop = graph->loops.items[i];

        loop->continuing = find_continue_target(&state, loop);
        if (!loop->continuing) {
            add_continue_target(graph, loop, facts_of(&state, loop->header)->latch_count);
        }
    }
    for (uint32_t i = 0; i < graph->node_count; i++) {
        redirect_back_edges(&graph->nodes[i]);
    }
}
