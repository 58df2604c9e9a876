/* The shapes of random graphs: tangles, ladders, and structured code that may be damaged. */
#include "property/graph.h"

enum {
    MOST_STRUCTURED_BLOCKS = MOST_BLOCKS / 2, /* The open constructs need the rest. */
};

/* Where the statements at hand may jump to. 0 if they may not. */
typedef struct jumps {
    uint32_t loop_merge;
    uint32_t continue_target;
    uint32_t switch_merge;
    bool may_return;
} jumps;

typedef struct shaper {
    dice_state *dice;
    graph *made;
    uint32_t placed; /* In `order`. The last one is open. */
    uint32_t budget;
} shaper;

static void add_target(graph_block *block, block_end end, uint32_t target)
{
    block->end = end;
    block->targets[block->target_count++] = target;
}

static uint32_t new_block(const shaper *state)
{
    return state->made->count++;
}

static graph_block *open_block(const shaper *state)
{
    return &state->made->blocks[state->made->order[state->placed - 1]];
}

static void begin(shaper *state, uint32_t block)
{
    state->made->order[state->placed++] = block;
}

static uint32_t random_jump(const shaper *state, jumps allowed, uint32_t otherwise)
{
    const uint32_t choices[] = {allowed.loop_merge, allowed.continue_target, allowed.switch_merge};
    uint32_t chosen = choices[random_below(state->dice, SPVB_COUNT_OF(choices))];

    return chosen ? chosen : otherwise;
}

static void add_statement(shaper *state, jumps allowed);

/* Statements from the block `first`, which mostly go on to `next`. */
static void add_sequence(shaper *state, uint32_t first, uint32_t next, jumps allowed)
{
    begin(state, first);
    while (state->made->count < state->budget && random_chance(state->dice, 45)) {
        add_statement(state, allowed);
    }
    if (!allowed.may_return || !random_chance(state->dice, 8)) {
        add_target(open_block(state), END_BRANCH,
                   random_chance(state->dice, 25) ? random_jump(state, allowed, next) : next);
    }
}

static void add_selection(shaper *state, jumps allowed, block_end end)
{
    graph_block *header = open_block(state);
    uint32_t count = end == END_SWITCH ? random_between(state->dice, 1, 4) : 2;

    header->merge = new_block(state);
    allowed.switch_merge = end == END_SWITCH ? header->merge : allowed.switch_merge;
    for (uint32_t i = 0; i < count; i++) {
        add_target(header, end, random_chance(state->dice, 75) ? new_block(state) : header->merge);
    }
    for (uint32_t i = 0; i < count; i++) {
        bool falls = end == END_SWITCH && i + 1 < count && random_chance(state->dice, 35);

        if (header->targets[i] != header->merge) {
            add_sequence(state, header->targets[i], falls ? header->targets[i + 1] : header->merge,
                         allowed);
        }
    }
    begin(state, header->merge);
}

static void add_loop(shaper *state, jumps allowed)
{
    uint32_t start = new_block(state);
    graph_block *header = &state->made->blocks[start];

    add_target(open_block(state), END_BRANCH, start);
    begin(state, start);
    header->merge = new_block(state);
    header->continue_target = random_chance(state->dice, 10) ? start : new_block(state);
    if (header->continue_target != start) {
        add_target(header, END_BRANCH, new_block(state));
        if (random_chance(state->dice, 50)) {
            add_target(header, END_CONDITIONAL, header->merge);
        }
        add_sequence(state, header->targets[0], header->continue_target,
                     (jumps){header->merge, header->continue_target, 0, allowed.may_return});
        begin(state, header->continue_target);
        if (random_chance(state->dice, 15)) {
            add_statement(state, (jumps){0});
        }
    }
    add_target(open_block(state), END_BRANCH, start);
    if (header->target_count < 2 || random_chance(state->dice, 20)) {
        add_target(open_block(state), END_CONDITIONAL, header->merge);
    }
    begin(state, header->merge);
}

/* `if (...) break;` and its like need no merge instruction. */
static void add_conditional_jump(shaper *state, jumps allowed)
{
    uint32_t next = new_block(state);

    add_target(open_block(state), END_CONDITIONAL, random_jump(state, allowed, next));
    add_target(open_block(state), END_CONDITIONAL, next);
    begin(state, next);
}

static void add_statement(shaper *state, jumps allowed)
{
    uint32_t kind = random_below(state->dice, 10);

    if (kind < 6) {
        add_selection(state, allowed, kind < 4 ? END_CONDITIONAL : END_SWITCH);
    } else if (kind < 9) {
        add_loop(state, allowed);
    } else {
        add_conditional_jump(state, allowed);
    }
}

static uint32_t any_block(const shaper *state)
{
    return random_between(state->dice, 1, state->made->count - 1);
}

static void damage(const shaper *state, graph_block *block)
{
    uint32_t kind = random_below(state->dice, 8);

    if (kind < 3 && block->target_count) {
        uint32_t index = random_below(state->dice, block->target_count);
        block->targets[index] = any_block(state);
    } else if (kind < 5 && block->end == END_BRANCH) {
        add_target(block, END_CONDITIONAL, any_block(state));
    } else if (kind == 5 && block->continue_target) {
        block->continue_target = any_block(state);
    } else if (kind == 6 && block->target_count) {
        block->merge = any_block(state);
    } else {
        block->merge = block->continue_target = 0;
    }
}

static void make_structured(shaper *state)
{
    graph *made = state->made;
    uint32_t merge_chance = (const uint32_t[]){0, 60, 100, 100}[random_below(state->dice, 4)];

    begin(state, new_block(state));
    do {
        add_statement(state, (jumps){.may_return = true});
    } while (made->count < state->budget);
    for (uint32_t i = 0; i < made->count; i++) {
        if (!random_chance(state->dice, merge_chance)) {
            made->blocks[i].merge = made->blocks[i].continue_target = 0;
        }
    }
    for (uint32_t i = random_below(state->dice, 4); i > 0; i--) {
        damage(state, &made->blocks[random_below(state->dice, made->count)]);
    }
}

static uint32_t tangled_target(const shaper *state, uint32_t from, uint32_t reach,
                               uint32_t back_chance)
{
    uint32_t last = state->made->count - 1;

    if (from && random_chance(state->dice, back_chance)) {
        return random_between(state->dice, from > reach ? from - reach : 1, from);
    }
    return random_between(state->dice, from + 1, from + reach < last ? from + reach : last);
}

static void make_tangle(shaper *state)
{
    static const block_end ends[] = {END_BRANCH,      END_BRANCH,      END_CONDITIONAL,
                                     END_CONDITIONAL, END_CONDITIONAL, END_SWITCH};
    uint32_t reach = random_between(state->dice, 2, state->budget);
    uint32_t back_chance = 15 * random_below(state->dice, 4);

    while (state->made->count < state->budget) {
        begin(state, new_block(state));
    }
    for (uint32_t i = 0; i + 1 < state->budget; i++) {
        graph_block *block = &state->made->blocks[i];
        block_end end = ends[random_below(state->dice, SPVB_COUNT_OF(ends))];
        uint32_t count = end == END_SWITCH ? random_between(state->dice, 1, MOST_TARGETS)
                                           : 1U + (end == END_CONDITIONAL);

        block->end = random_chance(state->dice, 25) ? END_UNREACHABLE : END_RETURN;
        if (i && random_chance(state->dice, 7)) {
            continue;
        }
        while (block->target_count < count) {
            add_target(block, end, tangled_target(state, i, reach, back_chance));
        }
    }
}

/* An else-if chain that is too deep to nest. Its arms end at one of the last three blocks. */
static void make_ladder(shaper *state)
{
    graph_block *blocks = state->made->blocks;
    uint32_t end = 2 * random_between(state->dice, 17, 24);

    while (state->made->count < end + 3) {
        begin(state, new_block(state));
    }
    for (uint32_t i = 0; i < end; i += 2) {
        add_target(&blocks[i], END_CONDITIONAL, i + 1);
        add_target(&blocks[i], random_chance(state->dice, 15) ? END_SWITCH : END_CONDITIONAL,
                   i + 2);
        add_target(&blocks[i + 1], END_BRANCH, end + random_below(state->dice, 3));
    }
    add_target(&blocks[end], END_BRANCH, end + 1);
    add_target(&blocks[end + 1], END_BRANCH, end + 2);
    for (uint32_t i = random_below(state->dice, 6); i > 0; i--) {
        damage(state, &blocks[any_block(state)]);
    }
}

static void shuffle(const shaper *state)
{
    uint32_t *order = state->made->order;

    for (uint32_t i = 1; i < state->made->count; i++) {
        uint32_t other = random_between(state->dice, 1, i);
        uint32_t block = order[i];

        order[i] = order[other];
        order[other] = block;
    }
}

/* Whether a merge instruction names the block. */
static bool is_declared(const graph *made, uint32_t block)
{
    bool found = false;

    for (uint32_t i = 0; i < made->count; i++) {
        found |= made->blocks[i].merge == block || made->blocks[i].continue_target == block;
    }
    return found;
}

static uint32_t count_edges_to(const graph *made, uint32_t block)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < made->count; i++) {
        for (uint32_t j = 0; j < made->blocks[i].target_count; j++) {
            count += made->blocks[i].targets[j] == block;
        }
    }
    return count;
}

/* A selection whose one arm jumps into the other is valid, and so stays as it is, but lavapipe runs
 * it wrongly. Without its merge instruction the pass has to structure it. */
static void undeclare_crossed_selections(graph *made)
{
    for (graph_block *block = made->blocks; block < made->blocks + made->count; block++) {
        for (uint32_t i = 0; i < 2 && block->end == END_CONDITIONAL; i++) {
            uint32_t arm = block->targets[i];

            if (!block->continue_target && !is_declared(made, arm) &&
                !made->blocks[arm].continue_target && count_edges_to(made, arm) > 1) {
                block->merge = 0;
            }
        }
    }
}

bool has_undeclared_choice(const graph *made)
{
    for (const graph_block *block = made->blocks; block < made->blocks + made->count; block++) {
        if (block->end == END_CONDITIONAL && (!block->merge || block->continue_target) &&
            block->targets[0] != block->targets[1] && !is_declared(made, block->targets[0]) &&
            !is_declared(made, block->targets[1])) {
            return true;
        }
    }
    return false;
}

graph *random_graph_shape(dice_state *dice)
{
    shaper state = {dice, .made = SPVB_NEW(test_arena(), graph, 1)};
    uint32_t kind = random_below(dice, 100);

    state.budget = random_between(dice, 3, random_chance(dice, 4) ? MOST_STRUCTURED_BLOCKS : 16);
    (kind < 48 ? make_tangle : kind < 97 ? make_structured : make_ladder)(&state);
    undeclare_crossed_selections(state.made);
    if (random_chance(dice, 15)) {
        shuffle(&state);
    }
    return state.made;
}
