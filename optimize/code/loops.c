/* Builds loops, and unrolls them.
 *
 * Unrolling does not work out a trip count. It runs the loop: the body is walked again and again,
 * with its counter a constant each time, until the back edge is no longer reached. That handles any
 * kind of counter, `break` and `continue`. If in some iteration no way out depends on a
 * constant that has changed, all that was made is dropped, and the loop is built as a loop. */
#include "optimize/code/debug.h"

enum {
    /* The most nodes in front of a loop's first test, for a look at whether it runs at all. */
    MOST_LOOK_AHEAD = 16,
    /* How many nodes of a condition are searched for a counter. */
    MOST_CONDITION_NODES = 24,
    /* How many iterations may show no more than OPT_MAY_END. */
    MOST_UNCERTAIN_ITERATIONS = 256,
};

static void add_header_phi(rebuilder *state, opt_label *header, uint32_t slot)
{
    opt_slot *known = &state->slots[slot];

    if (known->is_pinned) {
        opt_renew(state, slot - known->from_pin);
    } else if (known->stamp != state->stamp) {
        opt_expression expression =
            opt_pure(SpvOpPhi, known->type, SPVB_WORDS(spvb_opt_get(state, slot), 0));
        opt_node *phi = spvb_opt_make(state, &expression);

        known->stamp = state->stamp;
        phi->construct = header->owner;
        phi->index = slot;
        phi->next = header->phis;
        header->phis = phi;
        spvb_opt_set(state, slot, phi->self);
        SPVB_PUSH(state->opt->arena, &state->differing, slot);
    }
}

/* The slots behind what an inlined call was given. */
static opt_write write_through(const rebuilder *state, opt_value pointer)
{
    const opt_node *promoted = opt_match(state->opt, pointer, OPT_POINTER);
    uint32_t slot = promoted ? promoted->operands[0] : spvb_opt_memory_slot(state, pointer);
    uint32_t leaves = promoted ? opt_global_of(state->opt, promoted->type)->leaves : 1;

    return (opt_write){.slot = slot, .leaves = slot == OPT_MEMORY_SLOT ? 0 : leaves};
}

/* Other invocations may write to memory between two iterations, even if this one does not. */
static void add_header_phis(rebuilder *state, const opt_construct *old, opt_label *header)
{
    const opt_frame *frame = &state->frame;

    state->stamp++;
    state->differing.count = 0;
    opt_renew(state, OPT_MEMORY_SLOT);
    for (const opt_node *phi = old->regions[0].entry->phis; phi; phi = phi->next) {
        for (uint32_t i = 0; i < opt_global_of(state->opt, phi->type)->leaves; i++) {
            add_header_phi(state, header, frame->base + phi->argument_slot + i);
        }
    }
    for (uint32_t i = old->first_write; i < old->write_end; i++) {
        opt_write write = frame->source->writes.items[i];
        if (write.space == OPT_IN_PARAMETER) {
            write = write_through(state, frame->source->parameters.items[write.slot]->mapped);
        }
        for (uint32_t j = 0; j < write.leaves; j++) {
            add_header_phi(state, header,
                           (write.space == OPT_IN_FRAME ? frame->base : 0) + write.slot + j);
        }
    }
}

/* A phi that gets only one value, besides itself, is that value. */
static void finish_header_phis(rebuilder *state, opt_label *header)
{
    optimizer *opt = state->opt;
    const opt_node *back_edge = header->jumps.count > 1 ? header->jumps.items[1] : NULL;

    for (opt_node *phi = header->phis; phi; phi = phi->next) {
        opt_value first = phi->operands[0] ? phi->operands[0] : spvb_opt_undefined(opt, phi->type);
        opt_value again = back_edge ? spvb_opt_get_from(state, back_edge->state, phi->index) : 0;

        phi->operands[0] = first;
        phi->operands[1] = again;
        if (!again || again == phi->self || again == first) {
            phi->replacement = first;
        }
    }
}

/* A loop without a back edge is a block. If its continue region is reached, the body is another. */
static void turn_into_block(rebuilder *state, opt_construct *made)
{
    opt_region *body = &made->regions[0];
    const opt_region *next = &made->regions[1];

    if (next->first) {
        opt_construct *inner = spvb_opt_new_construct(state->opt, OPT_BLOCK, 1, 0);
        inner->regions[0].first = body->first;
        inner->exit = next->entry;
        inner->exit->owner = inner;
        for (opt_node *phi = inner->exit->phis; phi; phi = phi->next) {
            phi->construct = inner;
        }
        inner->node->next = next->first;
        body->first = inner->node;
    }
    made->kind = OPT_BLOCK;
    made->region_count = 1;
    made->control = SPVB_NO_WORDS;
    body->entry = NULL;
}

static void build_loop(rebuilder *state, opt_construct *old)
{
    opt_construct *made = spvb_opt_open_construct(state, old, 0);
    opt_label *header = made->regions[0].entry;

    made->is_endless = old->is_endless;
    spvb_opt_new_edge(state, header);
    spvb_opt_enter_block(state, state->block);
    add_header_phis(state, old, header);
    spvb_opt_fill_region(state, &made->regions[0], &old->regions[0]);
    spvb_opt_place(state, made->regions[1].entry);
    if (state->is_reachable) {
        made->is_continuing = true;
        spvb_opt_fill_region(state, &made->regions[1], &old->regions[1]);
        made->is_continuing = false;
    }
    finish_header_phis(state, header);
    if (header->jumps.count == 1 && !state->round.legalizes) {
        turn_into_block(state, made);
    }
    spvb_opt_close_construct(state, made);
}

/* Returns whether the back edge is reached. */
static bool run_iteration(rebuilder *state, opt_construct *old)
{
    opt_open_block body = spvb_opt_open_block(state);

    old->regions[0].entry->mapped = NULL;
    old->regions[1].entry->mapped = body.made->exit;
    spvb_opt_take_arguments(state, old->regions[0].entry);
    spvb_opt_walk(state, &old->regions[0]);
    spvb_opt_close_block(state, body);
    if (!state->is_reachable) {
        return false;
    }
    spvb_opt_take_arguments(state, old->regions[1].entry);
    return spvb_opt_walk(state, &old->regions[1]) != NULL;
}

/* Hashes the operands of what has become a constant bool within a condition, such as the `i` and
 * the 4 of `i < 4`. 0 if there is none. The condition of an `if` counts as part of its phis. */
static uint64_t hash_inputs(const optimizer *opt, opt_value condition, uint32_t *budget)
{
    const opt_node *node = opt_node_of(opt, condition);
    uint64_t hash = 0;

    if (!node || !*budget || spvb_shape_of(opt->module, node->type).kind != SPVB_BOOL) {
        return 0;
    }
    --*budget;
    if (node->opcode == SpvOpPhi && node->construct->kind == OPT_IF) {
        hash = hash_inputs(opt, node->construct->node->operands[0], budget);
    }
    for (uint32_t i = 0; i < node->count && i < OPT_FEW_OPERANDS; i++) {
        const opt_node *operand =
            opt_is_value(node, i) ? opt_node_of(opt, node->operands[i]) : NULL;
        uint64_t inner = operand ? hash_inputs(opt, operand->self, budget) : 0;
        if (!inner && operand && opt_is_constant(opt, node->mapped)) {
            inner = operand->mapped;
        }
        hash = inner ? spvb_hash_add(hash, inner) : hash;
    }
    return hash;
}

void spvb_opt_note_test(rebuilder *state, opt_construct *test, bool is_decided)
{
    for (uint32_t arm = 0; arm < 2; arm++) {
        const opt_node *last = test->regions[arm].terminator;
        opt_construct *loop = last->opcode == OPT_JUMP ? last->target->owner : NULL;
        if (!loop || loop->kind != OPT_LOOP || last->target != loop->exit) {
            continue;
        }
        uint32_t budget = MOST_CONDITION_NODES;
        uint64_t inputs = hash_inputs(state->opt, test->node->operands[0], &budget);
        opt_progress shown =
            inputs && inputs != test->last_inputs ? OPT_MAY_END + is_decided : OPT_NO_PROGRESS;

        loop->progress = shown > loop->progress ? shown : loop->progress;
        test->last_inputs = inputs;
    }
}

static bool has_steps_left(const rebuilder *state, size_t first_step)
{
    return state->opt->unrolled_steps + (state->steps - first_step) < SPVB_LIMIT_UNROLLING &&
           state->opt->wasted_steps < SPVB_LIMIT_UNROLLING + SPVB_LIMIT_UNROLLING / 2;
}

/* The first iteration is let off: what it is compared with is from an earlier run of the loop, and
 * a flag that ends the loop has yet to be computed. */
static bool run_loop(rebuilder *state, opt_construct *old)
{
    optimizer *opt = state->opt;
    size_t first_step = state->steps;
    uint32_t uncertain = 0;
    bool has_ended = false;

    state->unrolling_depth++;
    for (uint32_t i = 0; !has_ended; i++) {
        old->is_endless = i == SPVB_LIMIT_UNROLLED_ITERATIONS ||
                          uncertain > MOST_UNCERTAIN_ITERATIONS ||
                          old->exit->mapped->jumps.count > OPT_MOST_JUMPS / 2 ||
                          !has_steps_left(state, first_step);
        if (old->is_endless || (i > 1 && old->progress == OPT_NO_PROGRESS)) {
            break;
        }
        old->progress = OPT_NO_PROGRESS;
        has_ended = !run_iteration(state, old);
        uncertain += old->progress == OPT_MAY_END;
    }
    if (!--state->unrolling_depth) {
        *(has_ended ? &opt->unrolled_steps : &opt->wasted_steps) += state->steps - first_step;
    }
    return has_ended;
}

/* Forgets the jumps that were made since `first`. They are the last of their labels. */
static void drop_jumps(opt_label *label, opt_value first)
{
    while (label && label->jumps.count && SPVB_LAST(&label->jumps)->self >= first) {
        label->jumps.count--;
    }
}

/* The attempt has a block of its own, so that none of its values dominates what follows a failure.
 */
static bool try_unrolling(rebuilder *state, opt_construct *old)
{
    opt_node *mark = spvb_opt_append(state, spvb_opt_new_node(state->opt, SpvOpNop, SPVB_NO_ID, 0));
    opt_trie *slots = spvb_opt_snapshot(state);
    opt_cursor cursor = state->cursor;
    uint32_t guard_count = state->guards.count;
    uint32_t dominator = state->block;
    opt_open_block block = spvb_opt_open_block(state);

    spvb_opt_enter_block(state, dominator);
    spvb_opt_map_exit(state, old, block.made);
    if (run_loop(state, old)) {
        spvb_opt_close_block(state, block);
        return true;
    }
    state->innermost = block.made->outer;
    for (opt_construct *each = state->innermost; each; each = each->outer) {
        drop_jumps(each->exit, mark->self);
        drop_jumps(each->kind == OPT_LOOP ? each->regions[1].entry : NULL, mark->self);
    }
    mark->next = NULL;
    state->state = slots;
    state->cursor = cursor;
    state->guards.count = guard_count;
    state->is_reachable = true;
    spvb_opt_enter_block(state, dominator);
    old->resists_unrolling = true;
    return false;
}

static bool is_harmless(const opt_node *node)
{
    return node->opcode == OPT_DEBUG || node->opcode == SpvOpNop ||
           (node->opcode < OPT_CONSTRUCT && node->opcode != SpvOpFunctionCall &&
            !(node->effects & (SPVB_WRITES_MEMORY | SPVB_IS_IMMOVABLE | SPVB_IS_CONVERGENT)) &&
            !(node->opcode == SpvOpLoad && node->count > 1));
}

/* Whether the first test of the loop's first iteration leaves it, as in `for (i = 0; i < 0; ...)`.
 * What is made to find that out is dropped again. */
static bool never_runs(rebuilder *state, const opt_construct *old)
{
    opt_node *test = old->regions[0].first;
    uint32_t count = 0;

    for (; is_harmless(test) && count < MOST_LOOK_AHEAD; test = test->next) {
        count += test->opcode != OPT_DEBUG;
    }
    if (test->opcode != OPT_CONSTRUCT || test->construct->kind != OPT_IF) {
        return false;
    }
    opt_trie *slots = spvb_opt_snapshot(state);
    opt_node *mark = spvb_opt_append(state, spvb_opt_new_node(state->opt, SpvOpNop, SPVB_NO_ID, 0));
    opt_cursor cursor = state->cursor;
    uint32_t dominator = state->block;

    spvb_opt_enter_block(state, dominator);
    spvb_opt_take_arguments(state, old->regions[0].entry);
    for (opt_node *node = old->regions[0].first; node != test; node = node->next) {
        spvb_opt_walk_node(state, node);
    }
    int decision = spvb_opt_decide(state, spvb_opt_map(state, test->operands[0]));
    const opt_node *last = decision < 0 ? NULL : test->construct->regions[!decision].terminator;
    mark->next = NULL;
    state->cursor = cursor;
    state->state = slots;
    spvb_opt_enter_block(state, dominator);
    return last && last->opcode == OPT_JUMP && last->target == old->exit;
}

void spvb_opt_walk_loop(rebuilder *state, opt_construct *old)
{
    bool is_asked = (old->control.data[0] & SpvLoopControlUnrollMask) && !state->opt->keeps_size;

    spvb_opt_pass_arguments(state, old->regions[0].entry->jumps.items[0]);
    if (state->round.legalizes || old->resists_unrolling || old->is_endless ||
        !(is_asked || never_runs(state, old)) || !try_unrolling(state, old)) {
        build_loop(state, old);
    }
}
