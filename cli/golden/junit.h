/* The JUnit XML report, which CI servers read. */
#ifndef SPVB_CLI_GOLDEN_JUNIT_H
#define SPVB_CLI_GOLDEN_JUNIT_H

#include "cli/golden/report.h"

/* Returns EXIT_REFUSED, with a message, if the file cannot be written. */
int write_junit(spvb_arena *arena, const char *path, const char *suite, const test_array *tests,
                const run_report *report);

#endif
