/* The goldens on disk: compares with them, and under --update writes and removes them. */
#ifndef SPVB_CLI_GOLDEN_STORE_H
#define SPVB_CLI_GOLDEN_STORE_H

#include "cli/golden/test.h"

/* Both set the test's verdict and explanation. */
void compare_with_golden(const test_run *run, const spvb_text *result);

/* For a golden that has no input: fails it, or under --update removes it. */
void handle_leftover(const invocation *call, golden_test *test);

#endif
