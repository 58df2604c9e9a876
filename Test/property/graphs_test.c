/* The pass `control-flow` on random graphs. Each becomes valid, or stays word for word if it is
 * valid already, and computes on lavapipe what a plain walk of the graph does, optimized or not.
 * See seeds.h for the arguments. */
#include "property/graph.h"
#include "property/seeds.h"

#include <spvb/optimize.h>

#include <string.h>

enum {
    BATCH = 4, /* Graphs in one module on the device. */
};

typedef struct batch {
    uint32_t first_seed;
    uint32_t count;
    const graph *graphs[BATCH];
    uint32_t tapes[BATCH][GRAPH_LANES];
    uint32_t expected[BATCH][GRAPH_LANES];
} batch;

static void check_alone(const graph *function)
{
    spvb_words input = assemble_shown(graphs_as_text(&function, 1));
    spvb_words output = compile_words(input, SPVB_OPTIMIZE_NOTHING);
    bool is_valid = !validation_error(input, SEEDS_TARGET) && !has_undeclared_choice(function);
    spvb_words valid = is_valid ? input : output;

    assert_same_words(output, valid);
    assert_same_words(compile_words(output, SPVB_OPTIMIZE_NOTHING), valid);
}

static void run_batch(const batch *all, spvb_words input, unsigned goals)
{
    uint32_t actual[BATCH][GRAPH_LANES] = {0};

    gpu_run(compile_words(input, goals), actual, sizeof actual, all->tapes, sizeof all->tapes);
    for (uint32_t i = 0; i < all->count; i++) {
        if (memcmp(actual[i], all->expected[i], sizeof actual[i]) != 0) {
            fail_test("the graph of seed %u gives wrong results%s", all->first_seed + i,
                      goals ? " when optimized" : "");
        }
    }
}

static void graphs_are_structured_and_compute_the_same(void **state)
{
    seed_range *seeds = *state;

    while (seeds->next < seeds->end) {
        batch all = {.first_seed = seeds->next};

        for (; all.count < BATCH && all.first_seed + all.count < seeds->end; all.count++) {
            dice_state dice = {seeds->next = all.first_seed + all.count};

            all.graphs[all.count] = random_graph(&dice);
            evaluate_graph(all.graphs[all.count], &dice, all.tapes[all.count],
                           all.expected[all.count]);
            check_alone(all.graphs[all.count]);
        }
        spvb_words input = assemble(graphs_as_text(all.graphs, all.count), SEEDS_TARGET);
        run_batch(&all, input, SPVB_OPTIMIZE_NOTHING);
        run_batch(&all, input, SPVB_OPTIMIZE_SPEED);
        release_test_memory();
        seeds->next++;
    }
}

int main(int argument_count, char **arguments)
{
    return run_seeds(argument_count, arguments, 200, graphs_are_structured_and_compute_the_same);
}
