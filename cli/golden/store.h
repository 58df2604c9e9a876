/* The goldens on disk: compares with them, and under --update writes and removes them. */
#ifndef SPVB_CLI_GOLDEN_STORE_H
#define SPVB_CLI_GOLDEN_STORE_H

#include "cli/golden/test.h"

/* These give the test its verdict and account. */
void compare_with_golden(const invocation *call, golden_test *test, const spvb_text *result);
void settle_leftover(const invocation *call, golden_test *test);

#endif
