/* The tests of a --list: one for each module that its lines would write. */
#ifndef SPVB_CLI_GOLDEN_LISTED_H
#define SPVB_CLI_GOLDEN_LISTED_H

#include "cli/golden/test.h"

/* Returns an exit status. */
int find_listed_tests(const invocation *call, test_array *tests);

#endif
