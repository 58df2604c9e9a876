/* The pass `control-flow` on random graphs. Each becomes valid, or stays word for word if it is
 * valid already, and computes on lavapipe what a plain walk of the graph does, optimized or not.
 *
 * It takes `[COUNT [FIRST_SEED]]`, and checks a graph per seed. SPVB_SHOW=1 prints the modules. */
#include "harness/spirv.h"
#include "property/graph.h"

#include <spvb/optimize.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_COUNT = 200,
    BATCH = 4, /* Graphs in one module on the device. */
};

static const char target[] = "vulkan1.1";

typedef struct test_run {
    uint32_t seed;
    uint32_t end_seed;
} test_run;

typedef struct batch {
    uint32_t first_seed;
    uint32_t count;
    const graph *graphs[BATCH];
    uint32_t tapes[BATCH][GRAPH_LANES];
    uint32_t expected[BATCH][GRAPH_LANES];
} batch;

static spvb_words compile(spvb_words words, unsigned goals)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = target;
    spvb_module *module = spvb_module_load(words.data, words.count * sizeof *words.data, &options);
    if (goals) {
        spvb_optimize(module, goals);
    }
    return finish_module(module);
}

static void check_alone(const graph *function)
{
    const char *text = graphs_as_text(&function, 1);

    if (getenv("SPVB_SHOW")) {
        puts(text);
        fflush(stdout);
    }
    spvb_words input = assemble(text, target);
    spvb_words output = compile(input, SPVB_OPTIMIZE_NOTHING);
    spvb_words valid = validation_error(input, target) ? output : input;

    assert_same_words(output, valid);
    assert_same_words(compile(output, SPVB_OPTIMIZE_NOTHING), valid);
}

static void run_batch(const batch *all, spvb_words input, unsigned goals)
{
    uint32_t actual[BATCH][GRAPH_LANES] = {0};

    gpu_run(compile(input, goals), actual, sizeof actual, all->tapes, sizeof all->tapes);
    for (uint32_t i = 0; i < all->count; i++) {
        if (memcmp(actual[i], all->expected[i], sizeof actual[i]) != 0) {
            fail_test("the graph of seed %u gives wrong results%s", all->first_seed + i,
                      goals ? " when optimized" : "");
        }
    }
}

static void graphs_are_structured_and_compute_the_same(void **state)
{
    test_run *run = *state;

    while (run->seed < run->end_seed) {
        batch all = {.first_seed = run->seed};

        for (; all.count < BATCH && all.first_seed + all.count < run->end_seed; all.count++) {
            dice_state dice = {run->seed = all.first_seed + all.count};

            all.graphs[all.count] = random_graph(&dice);
            evaluate_graph(all.graphs[all.count], &dice, all.tapes[all.count],
                           all.expected[all.count]);
            check_alone(all.graphs[all.count]);
        }
        spvb_words input = assemble(graphs_as_text(all.graphs, all.count), target);
        run_batch(&all, input, SPVB_OPTIMIZE_NOTHING);
        run_batch(&all, input, SPVB_OPTIMIZE_SPEED);
        release_test_memory();
        run->seed++;
    }
}

/* It runs after a crash too. */
static int name_failed_seed(void **state)
{
    const test_run *run = *state;

    if (run->seed < run->end_seed) {
        print_error("Seed %u failed, or one of the %d before it.\n", run->seed, BATCH - 1);
    }
    return 0;
}

int main(int argument_count, char **arguments)
{
    uint32_t count = argument_count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : DEFAULT_COUNT;
    uint32_t first = argument_count > 2 ? (uint32_t)strtoul(arguments[2], NULL, 10) : 1;
    test_run run = {first, first + count};
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate_setup_teardown(
        graphs_are_structured_and_compute_the_same, NULL, name_failed_seed, &run)};

    if (argument_count > 3 || !first || run.end_seed <= first) {
        fprintf(stderr, "usage: %s [COUNT [FIRST_SEED]], each from 1\n", arguments[0]);
        return 2;
    }
    /* Each module runs once, so the driver's code generator need not take pains. */
    setenv("GALLIVM_PERF", "nopt", false);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
