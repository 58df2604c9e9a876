/* The property: a random program, built through the public API, is valid for each target and leaves
 * in its buffers on lavapipe what it leaves there in plain C. */
#ifndef SPVB_TEST_PROPERTY_PROPERTY_H
#define SPVB_TEST_PROPERTY_PROPERTY_H

#include <stdbool.h>
#include <stdint.h>

/* What the programs of a test are like. Chances are in percent. */
typedef struct test_profile {
    const char *targets[4]; /* It ends in NULL. */
    uint32_t default_count;

    uint32_t statements; /* About how many. */
    uint32_t control_chance;
    uint32_t aggregate_chance;
    uint32_t other_width_chance; /* That a scalar does not have 32 bits. */
    /* Whether there is what only postprocess makes legal: any vector and matrix, freeze, poison and
     * LLVM's bool conversions. */
    bool is_relaxed;
} test_profile;

/* A test's main. It takes `[COUNT [FIRST_SEED]]`, and checks a program per seed. */
int check_programs(const test_profile *profile, int argument_count, char **arguments);

#endif
