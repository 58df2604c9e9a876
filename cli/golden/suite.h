/* The tests of one run: those of the inputs, and one for each golden that has none. */
#ifndef SPVB_CLI_GOLDEN_SUITE_H
#define SPVB_CLI_GOLDEN_SUITE_H

#include "cli/golden/test.h"

/* Gives the tests that the filters pick, in the order of their names. `root` is NULL for a list.
 * Returns an exit status: it is an error if there is no input, or a filter picks nothing. */
int find_tests(const invocation *call, const char *root, test_array *tests);

#endif
