/* Translates a test's input, and checks that what comes of it is what its directives ask for. */
#ifndef SPVB_CLI_GOLDEN_RESULT_H
#define SPVB_CLI_GOLDEN_RESULT_H

#include "cli/golden/test.h"

/* docs/goldens.md states the format, which stays readable for good. */
#define GOLDEN_FORMAT_KEY "; spvb golden format "
#define GOLDEN_FORMAT 1

/* Returns NULL and gives the text of the golden, or returns why the test fails. */
const char *make_result(const test_run *run, spvb_text *result);

#endif
