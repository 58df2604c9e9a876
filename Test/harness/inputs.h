/* The shaders and .spvasm files under Test/, and what their comments say. */
#ifndef SPVB_TEST_HARNESS_INPUTS_H
#define SPVB_TEST_HARNESS_INPUTS_H

#include "harness/test.h"

/* What follows `key`, such as "args:", on every comment line that has it, joined by blanks. */
const char *directive(const char *path, const char *key);

/* Runs `test` on each wanted input under `root`, whose path is the test's state. Returns the
 * program's exit status, which is a failure if there is no such input. */
int run_on_inputs(const char *root, bool (*is_wanted)(const char *path), CMUnitTestFunction test);

#endif
