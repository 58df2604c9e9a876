/* Puts the blocks in the order of the tree, and adds what makes that structured code: merge
 * instructions, guards, and the empty blocks that constructs need.
 *
 * A walk of the tree keeps the branches that are *pending*: they go to whatever block comes next.
 * It also counts the edges of the input that these stand for. If those are more than lead to the
 * next node, some have a later target, and the node gets a guard.
 *
 * Nesting is kept low by *deferring*. A node that would nest too deeply is not placed where the
 * tree has it, but at the top level of its loop, in a guard. So is each node that it leads to. An
 * else-if chain of any length thus becomes a row of short ones:
 *
 *     if (p1) { ... } else if (p2) { ... } else selector = P3;
 *     if (selector == P3) { if (p3) { ... } else if (p4) { ... } else selector = P5; }
 *
 * The walk recurses for each construct, and refuses more of those than SPIR-V allows. */
#include "postprocess/control_flow/structure.h"
#include "postprocess/control_flow/values.h"

enum {
    /* Selections within one another in one loop, not counting those that the input declares. */
    MOST_NEW_SELECTIONS = 16,
};

/* An operand that is to get a label. */
typedef struct fixup {
    spvb_id *word;
    struct fixup *next;
} fixup;

typedef struct pending {
    fixup *first;
    fixup *last;
    uint32_t edges;
    bool has_merge; /* A merge instruction waits too, so the next block can serve nothing else. */
} pending;

/* The loop, or the function, whose body is being laid out. */
typedef struct open_loop {
    const cf_loop *loop;
    spvb_id header_label;
    pending breaks;
    pending continues;
    cf_node *deferred; /* Last to first. */
    uint32_t selections;
    uint32_t new_selections;
    /* The innermost switch in this loop, or NULL. */
    const cf_node *open_switch;
    pending *switch_breaks;
} open_loop;

/* A new block that only branches on. One on an edge of a switch sets the selector to `target`. */
typedef struct relay {
    spvb_id label;
    const spvb_instruction *branch;
    const cf_node *target;
} relay;

typedef struct layout {
    cf_graph *graph;
    spvb_module *module;
    open_loop *scope;
    uint32_t depth;
    uint32_t most_selections; /* In one loop, so that the deepest loop stays within the limit. */
    SPVB_ARRAY(relay) relays;
    cf_variable selector;
} layout;

static void lay_out_sequence(layout *state, cf_node *nodes, pending *open);
static void lay_out_node(layout *state, cf_node *node, pending *open);

static void join(pending *into, pending *from)
{
    if (from->first) {
        *(into->first ? &into->last->next : &into->first) = from->first;
        into->last = from->last;
    }
    into->edges += from->edges;
    *from = (pending){0};
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is written later.
static void add_pending(const layout *state, pending *into, spvb_id *word, uint32_t edges)
{
    fixup *made = spvb_arena_object(state->graph->arena, sizeof *made);

    made->word = word;
    join(into, &(pending){made, made, .edges = edges});
}

static void resolve(pending *open, spvb_id label)
{
    for (const fixup *each = open->first; each; each = each->next) {
        *each->word = label;
    }
    *open = (pending){0};
}

static spvb_instruction *emit(const layout *state, SpvOp opcode, spvb_words operands)
{
    return spvb_code_as(state->module, opcode, SPVB_NO_ID, SPVB_NO_ID, operands);
}

static spvb_id begin_new_block(const layout *state, pending *open)
{
    spvb_id label = spvb_new_id(state->module);

    spvb_code_as(state->module, SpvOpLabel, SPVB_NO_ID, label, SPVB_NO_WORDS);
    resolve(open, label);
    spvb_note_change(state->graph->pass, "blocks added");
    return label;
}

static void add_relay(layout *state, pending *open, const cf_node *target)
{
    uint32_t edges = open->edges;
    spvb_id label = begin_new_block(state, open);
    spvb_instruction *branch = emit(state, SpvOpBranch, SPVB_WORDS(SPVB_NO_ID));

    SPVB_PUSH(state->graph->arena, &state->relays, (relay){label, branch, target});
    add_pending(state, open, branch->operands, edges);
}

/* Gives a waiting merge instruction an empty block, since nothing else follows its construct. */
static void close_construct(layout *state, pending *open)
{
    if (open->has_merge && open->edges) {
        add_relay(state, open, NULL);
    } else if (open->has_merge) {
        begin_new_block(state, open);
        emit(state, SpvOpUnreachable, SPVB_NO_WORDS);
    }
}

/* Adds a merge instruction in front of the terminator at the cursor. Its block is due in `merge`.
 */
static spvb_instruction *add_merge(const layout *state, SpvOp opcode, spvb_words control,
                                   pending *merge)
{
    spvb_module *module = state->module;
    const uint32_t zeros[] = {0, 0};
    const spvb_part parts[] = {
        {zeros, opcode == SpvOpLoopMerge ? 2 : 1, NULL},
        {control.count ? control.data : zeros, control.count ? control.count : 1, NULL}};
    spvb_instruction *made = spvb_link(module, spvb_before(module, module->cursor), opcode,
                                       SPVB_NO_ID, SPVB_NO_ID, spvb_pack(module, parts, 2));

    add_pending(state, merge, made->operands, 0);
    merge->has_merge = true;
    return made;
}

/* The controls that the input has for a node's loop, or else for its selection. */
static spvb_words control_of(const cf_node *node, bool of_loop)
{
    return (node->block->continue_target != NULL) == of_loop ? node->control : SPVB_NO_WORDS;
}

/* A new block that compares the selector with `order`. If that holds, `edges` of those that are
 * open go to `taken`. */
static void add_test(layout *state, pending *open, SpvOp comparison, uint32_t order, uint32_t edges,
                     pending *taken)
{
    spvb_module *module = state->module;
    uint32_t other_edges = open->edges - edges;
    spvb_id constant = spvb_word_constant(module, order);
    spvb_id label = begin_new_block(state, open);
    spvb_id holds =
        spvb_code(module, comparison, spvb_bool_type(module), SPVB_WORDS(constant, constant));
    cf_read read = {label, module->cursor, module->cursor->operands};
    spvb_instruction *branch = emit(state, SpvOpBranchConditional, SPVB_WORDS(holds, 0, 0));

    SPVB_PUSH(state->graph->arena, &state->selector.reads, read);
    add_pending(state, taken, &branch->operands[1], edges);
    add_pending(state, open, &branch->operands[2], other_edges);
}

static void descend(layout *state, const cf_node *node)
{
    if (++state->depth > SPVB_LIMIT_CONTROL_FLOW_DEPTH) {
        spvb_cf_refuse_depth(state->graph, node);
    }
}

static bool has_room(const layout *state)
{
    return state->scope->selections < state->most_selections &&
           state->scope->new_selections < MOST_NEW_SELECTIONS;
}

static bool is_ready(const cf_node *node)
{
    return node->entries_laid_out == node->entries;
}

static void defer(const layout *state, cf_node *node)
{
    node->next = state->scope->deferred;
    state->scope->deferred = node;
}

/* What comes behind a node's construct. */
static cf_node *sequel_of(const cf_node *node)
{
    return node->heads ? node->exits : node->followers;
}

/* Lays out a subtree as one arm of a selection, and adds what falls out of it to `merge`. */
static void lay_out_arm(layout *state, cf_node *node, pending *open, pending *merge, bool is_new)
{
    descend(state, node);
    state->scope->selections++;
    state->scope->new_selections += is_new;
    lay_out_node(state, node, open);
    lay_out_sequence(state, sequel_of(node), open);
    close_construct(state, open);
    state->scope->new_selections -= is_new;
    state->scope->selections--;
    state->depth--;
    join(merge, open);
}

/* Where a branch can go straight to, as a break or a continue does. NULL if it has to fall. */
static pending *shortcut_to(const layout *state, const cf_node *target)
{
    open_loop *scope = state->scope;

    if (target == scope->loop->continuing) {
        return &scope->continues;
    }
    if (target->order >= scope->loop->end) {
        return &scope->breaks;
    }
    return scope->open_switch && target->order >= scope->open_switch->arms_end
               ? scope->switch_breaks
               : NULL;
}

static void add_jump(const layout *state, cf_edge *edge, pending *falling)
{
    if (edge->to == state->scope->loop->header) {
        edge->label = state->scope->header_label;
    } else {
        pending *shortcut = shortcut_to(state, edge->to);
        add_pending(state, shortcut ? shortcut : falling, &edge->label, 1);
    }
}

static bool is_arm(const cf_node *node, const cf_edge *edge)
{
    return edge->to->role == CF_ARM && edge->to->parent == node;
}

static bool has_arms(const cf_node *node)
{
    return node->arms_end > node->order + 1;
}

/* A branch that chooses between a break or a continue and one other way needs no selection. */
static bool needs_selection(const layout *state, const cf_node *node)
{
    if (cf_is_switch(node) || (has_arms(node) && has_room(state))) {
        return true;
    }
    return node->keeps_merge &&
           !shortcut_to(state, node->edges[0].to) != !shortcut_to(state, node->edges[1].to);
}

/* An edge of a switch to what is no arm. Only one can go straight to the merge block, since the
 * block sets one selector, and none can go straight out of the loop. */
static void add_case_jump(layout *state, cf_edge *edge, pending *merge, bool *has_direct_edge)
{
    pending *shortcut = shortcut_to(state, edge->to);
    pending *destination = shortcut ? shortcut : merge;
    pending open = {0};

    add_pending(state, &open, &edge->label, 1);
    if (destination != merge || *has_direct_edge) {
        add_relay(state, &open, edge->to);
    } else {
        *has_direct_edge = true;
    }
    join(destination, &open);
}

static void lay_out_selection(layout *state, cf_node *node, pending *merge)
{
    open_loop *scope = state->scope;
    const cf_node *outer_switch = scope->open_switch;
    pending *outer_breaks = scope->switch_breaks;
    bool is_switch = cf_is_switch(node);
    bool has_direct_edge = false;

    add_merge(state, SpvOpSelectionMerge, control_of(node, false), merge);
    if (is_switch) {
        scope->open_switch = node;
        scope->switch_breaks = merge;
    }
    for (uint32_t i = 0; i < node->edge_count; i++) {
        cf_edge *edge = &node->edges[i];
        pending open = {0};

        if (is_arm(node, edge) && has_room(state)) {
            add_pending(state, &open, &edge->label, 1);
            lay_out_arm(state, edge->to, &open, merge, !node->keeps_merge);
        } else if (is_switch) {
            add_case_jump(state, edge, merge, &has_direct_edge);
        } else {
            add_jump(state, edge, merge);
        }
    }
    scope->open_switch = outer_switch;
    scope->switch_breaks = outer_breaks;
}

/* For the node whose terminator is at the cursor. */
static void lay_out_branch(layout *state, cf_node *node, pending *open)
{
    for (uint32_t i = 0; i < node->edge_count; i++) {
        node->edges[i].to->entries_laid_out++;
        if (is_arm(node, &node->edges[i]) && !has_room(state)) {
            defer(state, node->edges[i].to);
        }
    }
    if (needs_selection(state, node)) {
        lay_out_selection(state, node, open);
        return;
    }
    for (uint32_t i = 0; i < node->edge_count; i++) {
        add_jump(state, &node->edges[i], open);
    }
}

static void move_block(const layout *state, const cf_node *node, pending *open)
{
    spvb_module *module = state->module;

    spvb_move(module, node->first, node->block->terminator, module->cursor);
    module->cursor = node->block->terminator;
    resolve(open, node->block->label->result);
}

/* One block cannot head both a loop and a selection, so a new one takes the loop and the phis. */
static spvb_id add_loop_header(const layout *state, const cf_node *node, pending *open)
{
    spvb_module *module = state->module;
    spvb_id label = begin_new_block(state, open);

    for (spvb_instruction *phi; (phi = spvb_cf_next_phi(module, node->block->label));) {
        spvb_move(module, phi, phi, module->cursor);
        module->cursor = phi;
    }
    emit(state, SpvOpBranch, SPVB_WORDS(node->block->label->result));
    return label;
}

static void lay_out_continue_construct(layout *state, open_loop *scope)
{
    cf_node *continuing = scope->loop->continuing;

    if (continuing == scope->loop->header) {
        resolve(&scope->continues, scope->header_label);
    } else if (continuing->block) {
        lay_out_sequence(state, continuing, &scope->continues);
    } else {
        begin_new_block(state, &scope->continues);
        emit(state, SpvOpBranch, SPVB_WORDS(scope->header_label));
    }
}

/* Behind a loop: sends on the `edges` that break or continue the loop outside. */
static void pass_on(layout *state, pending *open, SpvOp comparison, uint32_t order, uint32_t edges,
                    pending *destination)
{
    if (edges && edges == open->edges) {
        close_construct(state, open);
        join(destination, open);
    } else if (edges) {
        add_test(state, open, comparison, order, edges, destination);
    }
}

static void leave_loop(layout *state, const cf_loop *loop, pending *open)
{
    open_loop *outer = state->scope;
    uint32_t far_exits = open->edges - loop->near_exits - loop->outer_continues;

    pass_on(state, open, SpvOpUGreaterThanEqual, outer->loop->end, far_exits, &outer->breaks);
    if (loop->outer_continues) {
        pass_on(state, open, SpvOpIEqual, outer->loop->continuing->order, loop->outer_continues,
                &outer->continues);
    }
}

static void lay_out_loop(layout *state, cf_node *header, pending *open)
{
    open_loop *outer = state->scope;
    open_loop *scope = SPVB_NEW(state->graph->arena, open_loop, 1);

    *scope = (open_loop){.loop = header->heads, .header_label = header->block->label->result};
    state->scope = scope;
    descend(state, header);

    bool is_split = needs_selection(state, header);
    if (is_split) {
        scope->header_label = add_loop_header(state, header, open);
    } else {
        move_block(state, header, open);
    }
    spvb_instruction *merge =
        add_merge(state, SpvOpLoopMerge, control_of(header, true), &scope->breaks);
    add_pending(state, &scope->continues, &merge->operands[1], 0);
    if (is_split) {
        move_block(state, header, open);
    }
    lay_out_branch(state, header, open);
    lay_out_sequence(state, header->followers, open);
    close_construct(state, open);
    lay_out_continue_construct(state, scope);

    state->depth--;
    state->scope = outer;
    *open = scope->breaks;
    leave_loop(state, header->heads, open);
}

/* A node and its construct. All open edges lead to it, and those that fall out of it are next. */
static void lay_out_node(layout *state, cf_node *node, pending *open)
{
    if (node->heads) {
        lay_out_loop(state, node, open);
    } else {
        move_block(state, node, open);
        lay_out_branch(state, node, open);
    }
}

/* Lays out the subtree of `node` in a guard. If all other open edges lead to the first of `rest`,
 * that becomes the guard's else. Returns the nodes that remain. */
static cf_node *lay_out_guarded(layout *state, cf_node *node, cf_node *rest, pending *open)
{
    bool has_else = rest && is_ready(rest) && open->edges == node->entries + rest->entries;
    pending taken = {0};
    pending merge = {0};

    add_test(state, open, SpvOpIEqual, node->order, node->entries, &taken);
    add_merge(state, SpvOpSelectionMerge, SPVB_NO_WORDS, &merge);
    lay_out_arm(state, node, &taken, &merge, true);
    if (has_else && merge.edges) {
        cf_node *other = rest;

        rest = rest->next;
        lay_out_arm(state, other, open, &merge, true);
    }
    join(&merge, open);
    *open = merge;
    return rest;
}

static cf_node *concatenate(cf_node *front, cf_node *back)
{
    cf_node **end = &front;

    while (*end) {
        end = &(*end)->next;
    }
    *end = back;
    return front;
}

/* At the top level of a loop, the deferred nodes come next. */
static cf_node *resume_deferred(open_loop *scope, cf_node *rest)
{
    while (!scope->selections && scope->deferred) {
        cf_node *node = scope->deferred;

        scope->deferred = node->next;
        node->next = rest;
        rest = node;
    }
    return rest;
}

static void lay_out_sequence(layout *state, cf_node *nodes, pending *open)
{
    while ((nodes = resume_deferred(state->scope, nodes))) {
        cf_node *node = nodes;
        bool needs_guard = open->edges > node->entries;

        nodes = node->next;
        /* At the top level it would be deferred and resumed for ever. */
        if (!is_ready(node) && !state->scope->selections) {
            spvb_fail_at(state->module, SPVB_ERROR_INTERNAL, node->block->terminator,
                         "is in a block that spvb cannot place, which is an internal error");
        }
        if (!is_ready(node) || (needs_guard && !has_room(state))) {
            defer(state, node);
        } else if (needs_guard) {
            nodes = lay_out_guarded(state, node, nodes, open);
        } else {
            lay_out_node(state, node, open);
            nodes = concatenate(sequel_of(node), nodes);
        }
    }
}

static void write_selector(layout *state, spvb_id label, spvb_id value)
{
    SPVB_PUSH(state->graph->arena, &state->selector.writes, (cf_write){label, value});
}

/* Returns the set of labels from which a test can be reached without a block of the input. */
static spvb_map find_ways_to_tests(layout *state)
{
    spvb_map is_tested = {0};

    for (uint32_t i = 0; i < state->selector.reads.count; i++) {
        spvb_map_set(state->graph->arena, &is_tested, state->selector.reads.items[i].label, true);
    }
    for (uint32_t i = state->relays.count; i-- > 0;) {
        const relay *each = &state->relays.items[i];

        if (!spvb_map_get(&is_tested, each->branch->operands[0])) {
            continue;
        }
        if (each->target) {
            write_selector(state, each->label,
                           spvb_word_constant(state->module, each->target->order));
        } else {
            spvb_map_set(state->graph->arena, &is_tested, each->label, true);
        }
    }
    return is_tested;
}

static void set_selector(layout *state, const cf_node *node, const spvb_map *is_tested)
{
    spvb_module *module = state->module;
    spvb_id value = SPVB_NO_ID;

    for (uint32_t i = 0; i < node->edge_count; i++) {
        if (!spvb_map_get(is_tested, node->edges[i].label)) {
            continue;
        }
        spvb_id order = spvb_word_constant(module, node->edges[i].to->order);
        /* Only a conditional branch can have a second such edge. */
        if (value) {
            spvb_cf_move_to_end(module, node->block);
            order = spvb_code(module, SpvOpSelect, state->selector.type,
                              SPVB_WORDS(node->block->terminator->operands[0], value, order));
        }
        value = order;
    }
    if (value) {
        write_selector(state, node->block->label->result, value);
    }
}

/* `labels` is room for a label for each block. */
static void retarget(const layout *state, const cf_node *node, spvb_id *labels)
{
    const spvb_cfg *cfg = state->graph->cfg;
    spvb_instruction *branch = node->block->terminator;
    bool has_choice = false;

    for (uint32_t i = 0; i < node->edge_count; i++) {
        labels[node->edges[i].target - cfg->blocks.items] = node->edges[i].label;
        has_choice |= node->edges[i].label != node->edges[0].label;
    }
    if (has_choice || cf_is_switch(node)) {
        SPVB_EACH_ID (state->module, branch, operand) {
            if (operand.index > 0) {
                *operand.word = labels[spvb_block_of(cfg, *operand.word) - cfg->blocks.items];
            }
        }
    } else if (node->edge_count) {
        spvb_set_opcode(state->module, branch, SpvOpBranch);
        branch->operands[0] = node->edges[0].label;
        branch->count = 1;
    }
}

void spvb_cf_lay_out(cf_graph *graph)
{
    spvb_module *module = graph->module;
    spvb_id first_new_label = module->definitions.count;
    spvb_id *labels = SPVB_NEW(graph->arena, spvb_id, graph->node_count);
    /* Each loop takes a level for itself, and one for a switch whose arms are deferred. */
    uint32_t levels = SPVB_LIMIT_CONTROL_FLOW_DEPTH / (graph->loop_depth + 1);
    open_loop function = {.loop = graph->loops.items[0]};
    layout state = {graph, module, &function, .most_selections = levels > 3 ? levels - 2 : 1};
    pending open = {0};

    module->cursor = spvb_before(module, graph->nodes->first);
    lay_out_sequence(&state, graph->nodes, &open);
    close_construct(&state, &open);

    spvb_map is_tested = find_ways_to_tests(&state);
    state.selector.type = state.selector.reads.count ? spvb_word_type(module) : SPVB_NO_ID;
    for (uint32_t i = 0; i < graph->node_count; i++) {
        set_selector(&state, &graph->nodes[i], &is_tested);
        retarget(&state, &graph->nodes[i], labels);
    }
    spvb_cf_repair_values(graph->pass, graph->cfg, first_new_label, &state.selector);
}
