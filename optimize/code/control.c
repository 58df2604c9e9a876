/* Builds `if`s, switches and blocks, and the jumps between them.
 *
 * Inlining and unrolling make blocks, which SPIR-V can only write as a switch with one case. Most
 * need none. A block with one way out is just its code. And a guard takes the rest of the block
 * into its other arm:
 *
 *     block { if (c) { a; jump block.exit } b; jump block.exit }     =>     if (c) { a } else { b }
 *
 * A far jump, which leaves more constructs than a branch may, is replaced in the last round. It
 * puts the number of its label in a slot, and leaves the innermost construct. Behind that, a test
 * of the slot goes on to the label. */
#include "optimize/code/debug.h"

enum {
    /* Each guard that takes in the rest is a level of nesting, and needs its own phis. */
    MOST_NESTED_GUARDS = 8,
    /* In the table of numbering.c: the expression for what a condition is known to be. */
    ASSUMPTION = SpvOpAssumeTrueKHR,
};

static bool is_in_continue_region(const opt_construct *each)
{
    while (each && !each->is_continuing) {
        each = each->outer;
    }
    return each != NULL;
}

/* All of a continue construct must lead to its back edge, unreachable blocks too (2.11). So there
 * the last round adds a jump, which is never taken and carries no values. */
void spvb_opt_end_path(rebuilder *state)
{
    opt_construct *around = state->innermost;

    if (!state->round.legalizes || !is_in_continue_region(around) || around->is_continuing) {
        spvb_opt_append(state, spvb_opt_new_node(state->opt, SpvOpUnreachable, SPVB_NO_ID, 0));
        state->is_reachable = false;
        return;
    }
    state->state = NULL;
    spvb_opt_enter_block(state, 0);
    spvb_opt_jump(state, around->kind == OPT_LOOP ? around->regions[1].entry : around->exit);
}

opt_node *spvb_opt_new_edge(rebuilder *state, opt_label *target)
{
    opt_node *jump = spvb_opt_new_jump(state->opt, target);

    jump->state = spvb_opt_snapshot(state);
    jump->block = state->block;
    return jump;
}

/* What stands for a label in the target slot. It follows from the depth, so no two labels that are
 * open at once have the same number. */
static spvb_id number_of(const rebuilder *state, const opt_label *label)
{
    return spvb_word_constant(state->module,
                              2 * label->owner->depth + (label == label->owner->exit ? 1 : 2));
}

static void note_onward(rebuilder *state, opt_construct *detour, opt_label *target)
{
    for (uint32_t i = 0; i < detour->onward.count; i++) {
        if (detour->onward.items[i] == target) {
            return;
        }
    }
    SPVB_PUSH(state->opt->arena, &detour->onward, target);
}

void spvb_opt_jump(rebuilder *state, opt_label *target)
{
    opt_construct *detour =
        state->round.legalizes ? spvb_opt_detour(state->innermost, target) : NULL;

    if (state->round.legalizes) {
        spvb_opt_set(state, OPT_TARGET_SLOT,
                     detour ? number_of(state, target) : spvb_word_constant(state->module, 0));
    }
    if (detour) {
        note_onward(state, detour, target);
    }
    spvb_opt_append(state, spvb_opt_new_edge(state, detour ? detour->exit : target));
    state->is_reachable = false;
}

/* A jump that was given another target is still in the list of the first. */
static void drop_moved_jumps(opt_label *label)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < label->jumps.count; i++) {
        opt_node *jump = label->jumps.items[i];
        if (jump->target == label) {
            jump->operands[0] = kept;
            label->jumps.items[kept++] = jump;
        }
    }
    label->jumps.count = kept;
}

static void move_jump(rebuilder *state, opt_node *jump, opt_label *label)
{
    label->slot_count = jump->target->slot_count;
    jump->target = label;
    SPVB_PUSH(state->opt->arena, &label->jumps, jump);
}

void spvb_opt_place(rebuilder *state, opt_label *label)
{
    drop_moved_jumps(label);
    if (label->jumps.count > OPT_MOST_JUMPS) {
        spvb_opt_give_up(state->opt, "functions left as they are, since they would grow too large");
    }
    state->is_reachable = label->jumps.count > 0;
    if (!state->is_reachable) {
        return;
    }
    uint32_t dominator = label->jumps.items[0]->block;
    for (uint32_t i = 1; i < label->jumps.count; i++) {
        dominator =
            spvb_common_dominator(&state->dominators, dominator, label->jumps.items[i]->block);
    }
    spvb_opt_enter_block(state, dominator);
    spvb_opt_merge_slots(state, label);
}

/* The label, if the node is a jump to the exit of a block. */
static opt_label *block_exit_of(const opt_node *node)
{
    return node->opcode == OPT_JUMP && node->target->owner->kind == OPT_BLOCK ? node->target : NULL;
}

static opt_label *target_of_guard(opt_guard guard)
{
    return guard.construct->regions[guard.leaving_arm].terminator->target;
}

/* The code behind the guard ends in a jump to the same label as its arm. */
static void nest_in_guard(rebuilder *state, opt_guard guard)
{
    opt_construct *made = guard.construct;
    opt_region *staying = &made->regions[!guard.leaving_arm];
    opt_label *target = target_of_guard(guard);
    opt_node **end = &staying->first;

    while ((*end)->next) {
        end = &(*end)->next;
    }
    *end = made->node->next;
    staying->terminator = *state->cursor.last_link;
    made->node->next = NULL;
    state->cursor.link = &made->node->next;
    made->exit->jumps.count = 0;
    move_jump(state, made->regions[0].terminator, made->exit);
    move_jump(state, made->regions[1].terminator, made->exit);
    spvb_opt_place(state, made->exit);
    spvb_opt_flatten_if(state, made);
    spvb_opt_describe_merge(state);
    spvb_opt_append(state, spvb_opt_new_edge(state, target));
    state->is_reachable = false;
}

/* At the end of a region or a block. */
static void nest_in_guards(rebuilder *state)
{
    const opt_label *target = block_exit_of(*state->cursor.last_link);
    uint32_t first = state->cursor.first_guard;
    uint32_t count = 0;

    bool is_shallow = target && state->innermost->depth < OPT_MOST_DEPTH / MOST_NESTED_GUARDS;
    for (uint32_t i = first; is_shallow && i < state->guards.count && count <= MOST_NESTED_GUARDS;
         i++) {
        count += target_of_guard(state->guards.items[i]) == target;
    }
    while (count && count <= MOST_NESTED_GUARDS) {
        opt_guard guard = SPVB_POP(&state->guards);
        if (target_of_guard(guard) == target) {
            nest_in_guard(state, guard);
            count--;
        }
    }
}

static opt_cursor open_region(rebuilder *state, opt_region *region)
{
    opt_cursor outer = state->cursor;

    state->cursor = (opt_cursor){&region->first, .first_guard = state->guards.count};
    return outer;
}

static void close_region(rebuilder *state, opt_region *region, opt_cursor outer)
{
    nest_in_guards(state);
    region->terminator = *state->cursor.last_link;
    state->guards.count = state->cursor.first_guard;
    state->cursor = outer;
}

void spvb_opt_fill_region(rebuilder *state, opt_region *region, const opt_region *old)
{
    opt_cursor outer = open_region(state, region);

    if (old->entry) {
        spvb_opt_describe_merge(state);
        spvb_opt_take_arguments(state, old->entry);
    }
    spvb_opt_walk(state, old);
    close_region(state, region, outer);
}

static opt_construct *start_construct(rebuilder *state, opt_kind kind, uint32_t region_count,
                                      opt_value selector)
{
    opt_construct *made = spvb_opt_new_construct(state->opt, kind, region_count, selector);

    made->exit->slot_count = state->slot_count;
    made->outer = state->innermost;
    made->depth = made->outer ? made->outer->depth + 1 : 0;
    state->innermost = made;
    return made;
}

void spvb_opt_map_exit(const rebuilder *state, const opt_construct *old, const opt_construct *made)
{
    old->exit->mapped = made->exit;
    made->exit->frame_base = state->frame.base;
    made->exit->time = old->end_time;
}

opt_construct *spvb_opt_open_construct(rebuilder *state, const opt_construct *old,
                                       opt_value selector)
{
    opt_construct *made = start_construct(state, old->kind, old->region_count, selector);

    made->control = old->control;
    made->cases = old->cases;
    made->case_count = old->case_count;
    spvb_opt_map_exit(state, old, made);
    for (uint32_t i = 0; i < old->region_count && old->regions[i].entry; i++) {
        old->regions[i].entry->mapped = made->regions[i].entry;
        made->regions[i].entry->slot_count = state->slot_count;
    }
    spvb_opt_append(state, made->node);
    return made;
}

static opt_expression assumption_of(const opt_value *condition)
{
    return opt_pure(ASSUMPTION, SPVB_NO_ID, (spvb_words){condition, 1});
}

int spvb_opt_decide(rebuilder *state, opt_value condition)
{
    opt_expression assumption = assumption_of(&condition);
    opt_value known = condition < OPT_FIRST_NODE ? condition : spvb_opt_recall(state, &assumption);
    uint64_t bits = 0;

    return spvb_constant_bits(state->module, known, &bits) ? bits != 0 : -1;
}

/* Starts arm 0, for true, or arm 1 of an `if`. */
static void enter_arm(rebuilder *state, const opt_construct *made, uint32_t arm, opt_trie *slots)
{
    opt_expression assumption = assumption_of(made->node->operands);
    spvb_id type = opt_type_of(state->opt, made->node->operands[0]);

    state->state = slots;
    state->is_reachable = true;
    spvb_opt_enter_block(state, made->node->block);
    spvb_opt_remember(state, &assumption, spvb_scalar_constant(state->module, type, !arm),
                      state->block);
}

/* `if (target slot == label) jump label`, for a far jump that has left a construct. */
static void go_onward(rebuilder *state, opt_label *label)
{
    opt_value operands[] = {spvb_opt_get(state, OPT_TARGET_SLOT), number_of(state, label)};
    opt_expression test =
        opt_pure(SpvOpIEqual, spvb_bool_type(state->module), (spvb_words){operands, 2});
    opt_value condition = spvb_opt_compute(state, &test);
    int decision = spvb_opt_decide(state, condition);

    if (decision >= 0) {
        if (decision) {
            spvb_opt_jump(state, label);
        }
        return;
    }
    opt_construct *made = start_construct(state, OPT_IF, 2, condition);
    opt_trie *slots = spvb_opt_snapshot(state);
    spvb_opt_append(state, made->node)->block = state->block;
    for (uint32_t arm = 0; arm < 2; arm++) {
        opt_cursor outer = open_region(state, &made->regions[arm]);
        enter_arm(state, made, arm, slots);
        if (arm) {
            spvb_opt_append(state, spvb_opt_new_edge(state, made->exit));
        } else {
            spvb_opt_jump(state, label);
        }
        close_region(state, &made->regions[arm], outer);
    }
    spvb_opt_close_construct(state, made);
}

static void send_far_jumps_on(rebuilder *state, const opt_construct *made)
{
    for (uint32_t i = 0; i < made->onward.count && state->is_reachable; i++) {
        go_onward(state, made->onward.items[i]);
    }
    if (made->onward.count && state->is_reachable) {
        spvb_opt_set(state, OPT_TARGET_SLOT, spvb_word_constant(state->module, 0));
    }
}

/* If a construct is left only for the exit of a block, as when every case returns, its jumps meet
 * at its own exit first. Returns the block's exit then. */
static opt_label *gather_jumps(rebuilder *state, opt_construct *made)
{
    opt_construct *block = made->outer;

    if (made->kind == OPT_IF) {
        opt_label *target = block_exit_of(made->regions[0].terminator);
        if (!target || target != block_exit_of(made->regions[1].terminator)) {
            return NULL;
        }
        move_jump(state, made->regions[0].terminator, made->exit);
        move_jump(state, made->regions[1].terminator, made->exit);
        return target;
    }
    while (block && block->kind == OPT_IF) {
        block = block->outer;
    }
    if (state->round.legalizes || !block || block->kind != OPT_BLOCK) {
        return NULL;
    }
    const opt_nodes *jumps = &block->exit->jumps;
    for (uint32_t i = jumps->count; i > 0 && jumps->items[i - 1]->self > made->node->self; i--) {
        if (jumps->items[i - 1]->target == block->exit) {
            move_jump(state, jumps->items[i - 1], made->exit);
        }
    }
    return made->exit->jumps.count ? block->exit : NULL;
}

static void note_guard(rebuilder *state, opt_construct *made)
{
    for (uint32_t arm = 0; arm < 2 && made->exit->jumps.count == 1; arm++) {
        if (block_exit_of(made->regions[arm].terminator)) {
            SPVB_PUSH(state->opt->arena, &state->guards, (opt_guard){made, arm});
        }
    }
}

void spvb_opt_close_construct(rebuilder *state, opt_construct *made)
{
    drop_moved_jumps(made->exit);
    opt_label *gathered = made->exit->jumps.count ? NULL : gather_jumps(state, made);

    state->innermost = made->outer;
    spvb_opt_place(state, made->exit);
    if (!state->is_reachable) {
        spvb_opt_end_path(state);
        return;
    }
    if (made->kind == OPT_IF) {
        note_guard(state, made);
        spvb_opt_flatten_if(state, made);
    }
    spvb_opt_describe_merge(state);
    send_far_jumps_on(state, made);
    if (gathered) {
        spvb_opt_append(state, spvb_opt_new_edge(state, gathered));
        state->is_reachable = false;
    }
}

/* The block's nodes go straight into the current region, until it turns out to be needed. */
opt_open_block spvb_opt_open_block(rebuilder *state)
{
    opt_open_block block = {start_construct(state, OPT_BLOCK, 1, 0), state->cursor.link,
                            state->cursor.first_guard};

    state->cursor.first_guard = state->guards.count;
    return block;
}

void spvb_opt_close_block(rebuilder *state, opt_open_block block)
{
    opt_construct *made = block.made;
    const opt_nodes *jumps = &made->exit->jumps;
    uint32_t first_guard = state->cursor.first_guard;

    nest_in_guards(state);
    drop_moved_jumps(made->exit);
    state->cursor.first_guard = block.outer_first_guard;
    if (jumps->count > 1 || (jumps->count == 1 && jumps->items[0] != *state->cursor.last_link)) {
        made->regions[0].first = *block.start;
        state->guards.count = first_guard;
        state->cursor.link = block.start;
        spvb_opt_append(state, made->node);
        spvb_opt_close_construct(state, made);
        return;
    }
    state->innermost = made->outer;
    if (jumps->count) {
        state->cursor.link = state->cursor.last_link;
        *state->cursor.link = NULL;
        state->is_reachable = true;
        send_far_jumps_on(state, made);
    }
}

void spvb_opt_walk_if(rebuilder *state, opt_construct *old)
{
    opt_value condition = spvb_opt_map(state, old->node->operands[0]);
    const opt_node *negation = opt_match(state->opt, condition, SpvOpLogicalNot);
    uint32_t swaps = negation != NULL;

    condition = negation ? opt_resolve(state->opt, negation->operands[0]) : condition;
    int decision = spvb_opt_decide(state, condition);
    if (state->unrolling_depth) {
        spvb_opt_note_test(state, old, decision >= 0);
    }
    if (decision >= 0) {
        old->exit->mapped = NULL;
        spvb_opt_walk(state, &old->regions[(uint32_t)!decision ^ swaps]);
        return;
    }
    opt_construct *made = spvb_opt_open_construct(state, old, condition);
    opt_trie *slots = spvb_opt_snapshot(state);
    made->node->block = state->block;
    for (uint32_t arm = 0; arm < 2; arm++) {
        enter_arm(state, made, arm ^ swaps, slots);
        spvb_opt_fill_region(state, &made->regions[arm ^ swaps], &old->regions[arm]);
    }
    spvb_opt_close_construct(state, made);
}

static void walk_chosen_case(rebuilder *state, opt_construct *old, opt_value selector,
                             uint64_t bits)
{
    spvb_shape shape = spvb_shape_of(state->module, opt_type_of(state->opt, selector));
    uint32_t region = old->cases[0].region;
    opt_open_block block = spvb_opt_open_block(state);

    for (uint32_t i = 1; i < old->case_count; i++) {
        region =
            spvb_cut_to_width(old->cases[i].literal, shape) == bits ? old->cases[i].region : region;
    }
    spvb_opt_map_exit(state, old, block.made);
    spvb_opt_pass_arguments(state, old->regions[region].entry->jumps.items[0]);
    for (bool falls_through = true; falls_through; region++) {
        if (region + 1 < old->region_count) {
            old->regions[region + 1].entry->mapped = NULL;
        }
        spvb_opt_take_arguments(state, old->regions[region].entry);
        falls_through = spvb_opt_walk(state, &old->regions[region]) != NULL;
    }
    spvb_opt_close_block(state, block);
}

void spvb_opt_walk_switch(rebuilder *state, opt_construct *old)
{
    opt_value selector = spvb_opt_map(state, old->node->operands[0]);
    uint64_t bits = 0;

    if (old->region_count == 1 ||
        (selector < OPT_FIRST_NODE && spvb_constant_bits(state->module, selector, &bits))) {
        walk_chosen_case(state, old, selector, bits);
        return;
    }
    for (uint32_t i = 0; i < old->region_count; i++) {
        spvb_opt_pass_arguments(state, old->regions[i].entry->jumps.items[0]);
    }
    opt_construct *made = spvb_opt_open_construct(state, old, selector);
    for (uint32_t i = 0; i < old->region_count; i++) {
        spvb_opt_new_edge(state, made->regions[i].entry);
    }
    for (uint32_t i = 0; i < old->region_count; i++) {
        spvb_opt_place(state, made->regions[i].entry);
        spvb_opt_fill_region(state, &made->regions[i], &old->regions[i]);
    }
    spvb_opt_close_construct(state, made);
}
