/* Checks a result against the patterns of a test. Each returns NULL, or why the test fails. */
#ifndef SPVB_CLI_GOLDEN_CHECKS_H
#define SPVB_CLI_GOLDEN_CHECKS_H

#include "cli/golden/test.h"

/* For `reject:`. */
const char *check_messages(spvb_arena *arena, const golden_test *test, const char *messages);

/* For all the others. */
const char *check_assembly(spvb_arena *arena, const golden_test *test, const char *assembly);

#endif
