/* Runs a compute shader that says what it computes, with `input:` and `expect:`. */
#ifndef SPVB_CLI_GOLDEN_BEHAVIOUR_H
#define SPVB_CLI_GOLDEN_BEHAVIOUR_H

#include "cli/golden/test.h"

/* Returns NULL, or why the test fails. */
const char *check_behaviour(const test_run *run, spvb_words words, const char *assembly);

#endif
