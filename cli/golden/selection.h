/* Picks tests by --filter, --exclude and --shard. */
#ifndef SPVB_CLI_GOLDEN_SELECTION_H
#define SPVB_CLI_GOLDEN_SELECTION_H

#include "cli/golden/test.h"

/* Drops the other tests. Returns an exit status. */
int select_tests(const invocation *call, test_array *tests);

/* The length of a test's name without its "@SET". */
size_t input_length(const char *name);

#endif
