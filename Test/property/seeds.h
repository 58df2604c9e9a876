/* What the tests of random assembly share. Each takes `[COUNT [FIRST_SEED]]`, and checks a module
 * per seed. SPVB_SHOW=1 prints the modules. */
#ifndef SPVB_TEST_PROPERTY_SEEDS_H
#define SPVB_TEST_PROPERTY_SEEDS_H

#include "harness/spirv.h"

#define SEEDS_TARGET "vulkan1.2"

/* The test's state. If it fails, `next` is reported. */
typedef struct seed_range {
    uint32_t next;
    uint32_t end;
} seed_range;

/* The whole of `main`. */
int run_seeds(int argument_count, char **arguments, uint32_t default_count,
              void (*test)(void **state));

spvb_words assemble_shown(const char *text);

/* Postprocesses, and optimizes for `goals`. Fails unless the result is valid. */
spvb_words compile_words(spvb_words words, unsigned goals);

#endif
