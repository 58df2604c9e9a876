/* A random function that is all control flow, for the pass `control-flow`.
 *
 * Its argument is a *tape*: each branch looks at the lowest bits and shifts one out. On a tape of
 * zeros each branch takes the shortest way to a return, so that nearly every run ends. A block
 * computes a value from those of its phis and dominators, and mixes it into a checksum. */
#ifndef SPVB_TEST_PROPERTY_GRAPH_H
#define SPVB_TEST_PROPERTY_GRAPH_H

#include "harness/gpu.h"
#include "property/random.h"

enum {
    MOST_BLOCKS = 160,
    MOST_TARGETS = 6,
    MOST_PHIS = 2,
    CASE_COUNT = 8,
    GRAPH_LANES = GPU_SUBGROUP_SIZE,

    /* A value's number is that of its block, times this, plus 0 for the block's own value or 1 + i
     * for its phi i. */
    VALUES_PER_BLOCK = 1 + MOST_PHIS,
};

typedef enum block_end {
    END_RETURN,
    END_UNREACHABLE,
    END_BRANCH,
    END_CONDITIONAL,
    END_SWITCH,
} block_end;

typedef struct graph_block {
    block_end end;
    uint32_t target_count;
    uint32_t targets[MOST_TARGETS]; /* A switch has its default first. */
    uint32_t way_out;               /* The index of the target that zero bits choose. */
    /* What its merge instruction names. Block 0, the entry, stands for none. */
    uint32_t merge;
    uint32_t continue_target;

    bool has_code;
    bool counts_lanes; /* It adds the number of invocations that run it together. */
    uint32_t operands[2];
    uint32_t pointer_block; /* Which dominator's access chain leads to its checksum. */
    uint32_t phi_count;
    uint16_t phi_inputs[MOST_PHIS][MOST_BLOCKS]; /* By predecessor. */
} graph_block;

typedef struct graph {
    uint32_t count;
    graph_block blocks[MOST_BLOCKS];
    uint32_t order[MOST_BLOCKS]; /* In the text. */
    bool has_lines;
} graph;

/* Only its blocks, branches and merge instructions. It may have no path to a return. */
graph *random_graph_shape(dice_state *dice);

/* Whether a branch lacks a merge instruction that the specification asks for, and the validator may
 * not. */
bool has_undeclared_choice(const graph *made);

const graph *random_graph(dice_state *dice);

/* Draws a tape for each lane, and gives what the function returns for it. */
void evaluate_graph(const graph *function, dice_state *dice, uint32_t tapes[GRAPH_LANES],
                    uint32_t results[GRAPH_LANES]);

/* A shader that calls each function, with a word for each lane at binding 1, and stores the results
 * at binding 0. */
const char *graphs_as_text(const graph *const *functions, uint32_t count);

/* The bits for which a switch takes its target `index`, which is not the default. */
static inline uint32_t case_literal(const graph_block *block, uint32_t index)
{
    return (index + CASE_COUNT - block->way_out) % CASE_COUNT;
}

#endif
