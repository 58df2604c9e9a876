/* Decides whether the order of a function's blocks is legal, and finds one that is. */
#include "postprocess/blocks/flow.h"

/* A reachable block in the algorithm of Lengauer and Tarjan, with simple linking. Vertices are in
 * preorder, so their addresses compare as their numbers do. */
typedef struct vertex {
    struct vertex *semidominator;
    struct vertex *dominator;
    struct vertex *ancestor; /* In the forest of the vertices done so far. */
    struct vertex *best;     /* The one with the least semidominator on the way there. */
    struct vertex *bucket;   /* The first of those whose semidominator it is. */
    struct vertex *next_in_bucket;
    struct vertex *below; /* While a path is compressed. */
} vertex;

static vertex *evaluate(vertex *start)
{
    vertex *each = start;

    start->below = NULL;
    while (each->ancestor && each->ancestor->ancestor) {
        each->ancestor->below = each;
        each = each->ancestor;
    }
    for (each = each->below; each; each = each->below) {
        if (each->ancestor->best->semidominator < each->best->semidominator) {
            each->best = each->ancestor->best;
        }
        each->ancestor = each->ancestor->ancestor;
    }
    return start->best;
}

static void add_vertex(vertex *vertices, const spvb_block *block)
{
    vertex *added = &vertices[block->preorder];
    vertex *parent = &vertices[block->parent->preorder];

    for (uint32_t i = 0; i < block->predecessors.count; i++) {
        const spvb_block *predecessor = block->predecessors.items[i];
        vertex *best =
            predecessor->is_reachable ? evaluate(&vertices[predecessor->preorder]) : added;
        if (best->semidominator < added->semidominator) {
            added->semidominator = best->semidominator;
        }
    }
    added->next_in_bucket = added->semidominator->bucket;
    added->semidominator->bucket = added;
    added->ancestor = parent;
    for (vertex *each = parent->bucket; each; each = each->next_in_bucket) {
        vertex *best = evaluate(each);
        each->dominator = best->semidominator < each->semidominator ? best : parent;
    }
    parent->bucket = NULL;
}

/* Reads the search that found the reachable blocks. */
static bool precedes_a_dominator(const spvb_flow *flow)
{
    spvb_block *const *blocks = flow->preorder.items;
    uint32_t count = flow->preorder.count;
    vertex *vertices = SPVB_NEW(&flow->pass->scratch, vertex, count);

    for (uint32_t i = 0; i < count; i++) {
        vertices[i].semidominator = vertices[i].best = vertices[i].dominator = &vertices[i];
    }
    for (uint32_t i = count; i-- > 1;) {
        add_vertex(vertices, blocks[i]);
    }
    for (uint32_t i = 1; i < count; i++) {
        vertex *each = &vertices[i];
        if (each->dominator != each->semidominator) {
            each->dominator = each->dominator->dominator;
        }
        if (blocks[each->dominator - vertices] > blocks[i]) {
            return true;
        }
    }
    return false;
}

/* Nothing dominates an unreachable block, but it too must follow the values that it uses. */
static bool precedes_a_definition(const spvb_flow *flow, const spvb_block *block)
{
    const spvb_module *module = flow->module;

    SPVB_EACH_BETWEEN (module, block->label, block->end, user) {
        if (user->opcode == SpvOpPhi || spvb_only_informs(module, user)) {
            continue;
        }
        SPVB_EACH_ID (module, user, operand) {
            const spvb_block *home = spvb_block_of(flow, *operand.word);
            const spvb_instruction *used = spvb_lookup(module, *operand.word);
            if (home && home > block && used->type && used->opcode != SpvOpVariable) {
                return true;
            }
        }
    }
    return false;
}

static bool is_order_legal(const spvb_flow *flow)
{
    for (uint32_t i = 0; i < flow->blocks.count; i++) {
        const spvb_block *block = &flow->blocks.items[i];
        if (!block->is_reachable && precedes_a_definition(flow, block)) {
            return false;
        }
    }
    return !precedes_a_dominator(flow);
}

/* Appends the blocks that the search has finished since the last call, last to first. */
static void take_finished(spvb_flow *flow, spvb_block_list *order)
{
    while (flow->postorder.count) {
        spvb_block *block = SPVB_POP(&flow->postorder);
        SPVB_PUSH(&flow->pass->scratch, order, block);
    }
}

/* Reverse postorder, which with merge blocks searched first is the order of structured source.
 * Dead code comes last: first what starts at a block without predecessors, then dead loops. */
static spvb_block_list choose_order(spvb_flow *flow)
{
    spvb_block *blocks = flow->blocks.items;
    spvb_block_list order = {0};

    spvb_start_search(flow);
    spvb_search_from(flow, blocks, true);
    take_finished(flow, &order);
    for (uint32_t i = flow->blocks.count; i-- > 0;) {
        if (!blocks[i].predecessors.count) {
            spvb_search_from(flow, &blocks[i], true);
        }
    }
    for (uint32_t i = 0; i < flow->blocks.count; i++) {
        take_finished(flow, &order);
        spvb_search_from(flow, &blocks[i], true);
    }
    take_finished(flow, &order);
    return order;
}

void spvb_order_blocks(spvb_flow *flow)
{
    if (is_order_legal(flow)) {
        return;
    }
    spvb_module *module = flow->module;
    spvb_block *blocks = flow->blocks.items;
    spvb_block_list order = choose_order(flow);
    /* A line between two blocks belongs to the second. */
    spvb_instruction **starts = SPVB_NEW(&flow->pass->scratch, spvb_instruction *, order.count);

    for (uint32_t i = 1; i < order.count; i++) {
        starts[i] = spvb_after(module, blocks[i - 1].terminator);
    }
    for (uint32_t i = 1; i < order.count; i++) {
        spvb_move(module, starts[order.items[i] - blocks], order.items[i]->terminator,
                  order.items[i - 1]->terminator);
    }
    spvb_note_change(flow->pass, "functions reordered");
}
