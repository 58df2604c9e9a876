/* Whether a result is its golden, and if not, what has changed. */
#ifndef SPVB_CLI_GOLDEN_COMPARISON_H
#define SPVB_CLI_GOLDEN_COMPARISON_H

#include "cli/golden/test.h"

typedef struct change {
    /* NULL if there is no change. */
    const char *explanation;
    /* The result, with the golden's names and order. */
    spvb_text updated_golden;
} change;

/* Also notes the test's figures. */
change compare_results(const test_run *run, const char *stored, const char *result);

#endif
