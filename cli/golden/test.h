/* One input under one option set, and what comes of it. */
#ifndef SPVB_CLI_GOLDEN_TEST_H
#define SPVB_CLI_GOLDEN_TEST_H

#include "cli/golden/directives.h"

#define GOLDEN_FOLDER "baseResults/"
#define GOLDEN_SUFFIX ".out"

typedef enum verdict {
    VERDICT_PENDING,
    VERDICT_PASSED,
    VERDICT_FAILED,
    VERDICT_SKIPPED,
    VERDICT_ADDED,
    VERDICT_UPDATED,
    VERDICT_REMOVED,
    VERDICT_COUNT
} verdict;

typedef struct golden_test {
    /* The input's path from the root, with "@SET" if the set has a name. */
    const char *name;
    const char *path;
    /* NULL for a golden that has lost its input. */
    const directives *given;
    const char *set;
    /* NULL if there is to be none. */
    const char *golden_path;

    verdict verdict;
    /* For a failure or a skip, a line that says why. Details may follow it: the lines of a unified
     * diff, and others that start with a blank. */
    const char *explanation;
} golden_test;

typedef SPVB_ARRAY(golden_test) test_array;

#endif
