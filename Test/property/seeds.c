/* See seeds.h. */
#include "property/seeds.h"

#include <spvb/optimize.h>

#include <stdio.h>
#include <stdlib.h>

spvb_words assemble_shown(const char *text)
{
    if (getenv("SPVB_SHOW")) {
        puts(text);
        fflush(stdout);
    }
    return assemble(text, SEEDS_TARGET);
}

spvb_words compile_words(spvb_words words, unsigned goals)
{
    spvb_options options = SPVB_OPTIONS_INIT;

    options.target_env = SEEDS_TARGET;
    spvb_module *module = spvb_module_load(words.data, words.count * sizeof *words.data, &options);
    if (goals) {
        spvb_optimize(module, goals);
    }
    return finish_module(module);
}

/* It runs after a crash too. */
static int name_failed_seed(void **state)
{
    const seed_range *seeds = *state;

    if (seeds->next < seeds->end) {
        print_error("The test failed at seed %u.\n", seeds->next);
    }
    return 0;
}

int run_seeds(int argument_count, char **arguments, uint32_t default_count,
              void (*test)(void **state))
{
    uint32_t count = argument_count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : default_count;
    uint32_t first = argument_count > 2 ? (uint32_t)strtoul(arguments[2], NULL, 10) : 1;
    seed_range seeds = {first, first + count};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate_setup_teardown(test, NULL, name_failed_seed, &seeds)};

    if (argument_count > 3 || !first || seeds.end <= first) {
        fprintf(stderr, "usage: %s [COUNT [FIRST_SEED]], each from 1\n", arguments[0]);
        return 2;
    }
    /* Each module runs once, so the driver's code generator need not take pains. */
    setenv("GALLIVM_PERF", "nopt", false);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
