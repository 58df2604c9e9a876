/* Puts code into the shape of a graph, and evaluates it. */
#include "property/graph.h"

#include <string.h>

enum {
    FAR = MOST_BLOCKS, /* The distance to what cannot be reached. */
    MOST_STEPS = 1000,
};

typedef struct block_set {
    bool has[MOST_BLOCKS];
} block_set;

static void reach_from(const graph *function, uint32_t block, block_set *reached)
{
    for (uint32_t i = 0; i < function->blocks[block].target_count; i++) {
        uint32_t target = function->blocks[block].targets[i];

        if (!reached->has[target]) {
            reached->has[target] = true;
            reach_from(function, target, reached);
        }
    }
}

/* For each block, the live blocks that it dominates: those that are lost without it. */
static const block_set *find_dominated(const graph *function)
{
    block_set *dominated = SPVB_NEW(test_arena(), block_set, function->count);

    dominated[0].has[0] = true;
    reach_from(function, 0, &dominated[0]);
    for (uint32_t i = 1; i < function->count; i++) {
        block_set reached = {{true}};

        reached.has[i] = true;
        reach_from(function, 0, &reached);
        for (uint32_t j = 1; j < function->count; j++) {
            dominated[i].has[j] = dominated[0].has[j] && (i == j || !reached.has[j]);
        }
    }
    return dominated;
}

/* False if the entry has no path to a return. */
static bool find_ways_out(graph *function)
{
    uint32_t distances[MOST_BLOCKS] = {0};

    for (uint32_t i = 0; i < function->count; i++) {
        distances[i] = function->blocks[i].end == END_RETURN ? 0 : FAR;
    }
    for (uint32_t i = 0; i < function->count * function->count; i++) {
        graph_block *block = &function->blocks[i % function->count];

        for (uint32_t j = 0; j < block->target_count; j++) {
            if (distances[block->targets[j]] + 1 < distances[i % function->count]) {
                distances[i % function->count] = distances[block->targets[j]] + 1;
                block->way_out = j;
            }
        }
    }
    return distances[0] < FAR;
}

/* A dominator of `user` that has code, other than `excluded`. The entry always serves. */
static uint32_t random_dominator(dice_state *dice, const graph *function,
                                 const block_set *dominated, uint32_t user, uint32_t excluded)
{
    uint32_t chosen = 0;
    uint32_t count = 0;

    for (uint32_t i = 1; i < function->count; i++) {
        if (dominated[i].has[user] && function->blocks[i].has_code && i != excluded &&
            random_below(dice, ++count) == 0) {
            chosen = i;
        }
    }
    return chosen;
}

static uint32_t random_value(dice_state *dice, const graph *function, uint32_t block)
{
    return block * VALUES_PER_BLOCK + random_below(dice, 1 + function->blocks[block].phi_count);
}

static void choose_operands(dice_state *dice, graph *function, const block_set *dominated,
                            uint32_t index)
{
    graph_block *block = &function->blocks[index];

    for (uint32_t i = 0; i < 2; i++) {
        uint32_t owner = random_dominator(dice, function, dominated, index, index);

        block->operands[i] = i < block->phi_count && random_chance(dice, 70)
                                 ? index * VALUES_PER_BLOCK + 1 + i
                                 : random_value(dice, function, owner);
    }
    block->pointer_block = random_dominator(dice, function, dominated, index, 0);
    for (uint32_t i = 0; i < block->target_count; i++) {
        graph_block *target = &function->blocks[block->targets[i]];

        for (uint32_t j = 0; j < target->phi_count; j++) {
            uint32_t owner = random_dominator(dice, function, dominated, index, 0);
            target->phi_inputs[j][index] = (uint16_t)random_value(dice, function, owner);
        }
    }
}

static bool is_on_cycle(const graph *function, uint32_t block)
{
    block_set reached = {0};

    reach_from(function, block, &reached);
    return reached.has[block];
}

/* Whether it may be the body of `if (c) { ...; break; }`: it follows a cycle, and has one way out.
 */
static bool may_end_in_break(const graph *function, uint32_t block)
{
    const graph_block *own = &function->blocks[block];
    bool follows_cycle = false;

    for (uint32_t i = 0; i < function->count; i++) {
        for (uint32_t j = 0; j < function->blocks[i].target_count; j++) {
            follows_cycle |= function->blocks[i].targets[j] == block && is_on_cycle(function, i);
        }
    }
    for (uint32_t i = 1; i < own->target_count; i++) {
        follows_cycle &= own->targets[i] == own->targets[0];
    }
    return follows_cycle && own->target_count;
}

/* Without merge instructions that say otherwise, all that reach a block which is on no cycle have
 * to run it together. */
static bool may_count_lanes(const graph *function, uint32_t block)
{
    bool has_merge = false;

    for (uint32_t i = 0; i < function->count; i++) {
        has_merge |= function->blocks[i].merge != 0;
    }
    return !has_merge && !is_on_cycle(function, block) && !may_end_in_break(function, block);
}

const graph *random_graph(dice_state *dice)
{
    graph *made = random_graph_shape(dice);

    while (!find_ways_out(made)) {
        made = random_graph_shape(dice);
    }
    const block_set *dominated = find_dominated(made);
    made->has_lines = random_chance(dice, 20);
    made->blocks[0].has_code = true;
    for (uint32_t i = 1; i < made->count; i++) {
        graph_block *block = &made->blocks[i];

        block->has_code = dominated[0].has[i] && random_chance(dice, 80);
        block->phi_count = block->has_code ? random_below(dice, MOST_PHIS + 1) : 0;
        block->counts_lanes = random_chance(dice, 15) && may_count_lanes(made, i);
    }
    for (uint32_t i = 0; i < made->count; i++) {
        choose_operands(dice, made, dominated, i);
    }
    return made;
}

static uint32_t take_branch(const graph_block *block, uint32_t *tape)
{
    uint32_t bits = *tape;

    if (block->end == END_BRANCH) {
        return block->targets[0];
    }
    *tape >>= 1;
    if (block->end == END_CONDITIONAL) {
        return block->targets[block->way_out ^ (bits & 1)];
    }
    uint32_t index = (bits + block->way_out) % CASE_COUNT;
    return block->targets[index < block->target_count ? index : 0];
}

/* Notes the blocks that a tape leads through. False if it does not lead to a return. */
static bool walk(const graph *function, uint32_t tape, block_set *visited)
{
    const graph_block *block = function->blocks;

    *visited = (block_set){0};
    for (uint32_t i = 0; i < MOST_STEPS && block->target_count; i++) {
        block = &function->blocks[take_branch(block, &tape)];
        visited->has[block - function->blocks] = true;
    }
    return block->end == END_RETURN;
}

static uint32_t run(const graph *function, uint32_t tape, const uint32_t *lane_counts)
{
    uint32_t values[MOST_BLOCKS * VALUES_PER_BLOCK] = {tape};
    uint32_t sums[2] = {0};

    for (uint32_t at = 0; function->blocks[at].target_count;) {
        uint32_t from = at;
        uint32_t phis[MOST_PHIS] = {0};

        at = take_branch(&function->blocks[from], &tape);
        const graph_block *block = &function->blocks[at];
        uint32_t *own = &values[(size_t)at * VALUES_PER_BLOCK];
        for (uint32_t i = 0; i < block->phi_count; i++) {
            phis[i] = values[block->phi_inputs[i][from]];
        }
        memcpy(own + 1, phis, sizeof phis);
        if (block->has_code) {
            *own = values[block->operands[0]] * (2 * at + 1) + values[block->operands[1]] +
                   (block->counts_lanes ? lane_counts[at] : at);
            uint32_t *sum = &sums[values[(size_t)block->pointer_block * VALUES_PER_BLOCK] & 1];
            *sum = *sum * 31 + *own;
        }
    }
    return sums[0] * 31 + sums[1];
}

void evaluate_graph(const graph *function, dice_state *dice, uint32_t tapes[GRAPH_LANES],
                    uint32_t results[GRAPH_LANES])
{
    uint32_t lane_counts[MOST_BLOCKS] = {0};

    for (uint32_t lane = 0; lane < GRAPH_LANES; lane++) {
        block_set visited;

        /* A run of ones keeps away from the return for long, and so gets to the bottom of things.
         */
        tapes[lane] = (uint32_t)random_bits(dice);
        tapes[lane] |= lane % 2 ? UINT32_MAX >> random_below(dice, 32) : 0;
        while (!walk(function, tapes[lane], &visited)) {
            tapes[lane] >>= 1;
        }
        for (uint32_t i = 0; i < function->count; i++) {
            lane_counts[i] += visited.has[i];
        }
    }
    for (uint32_t lane = 0; lane < GRAPH_LANES; lane++) {
        results[lane] = run(function, tapes[lane], lane_counts);
    }
}
