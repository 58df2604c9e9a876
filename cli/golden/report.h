/* What a run prints: a line for each test that did not simply pass, and the totals. */
#ifndef SPVB_CLI_GOLDEN_REPORT_H
#define SPVB_CLI_GOLDEN_REPORT_H

#include "cli/golden/test.h"
#include "support/map.h"

typedef struct run_report {
    spvb_arena *arena;
    bool has_colour;
    bool shows_progress;
    uint32_t planned;
    uint32_t done;
    uint32_t totals[VERDICT_COUNT];
    uint32_t with_details; /* The tests so far that came with details, such as a diff. */
    /* The hash of a hunk that has been shown -> the name of its test. */
    spvb_map shown;
    double start;
} run_report;

run_report begin_report(spvb_arena *arena, uint32_t planned);

/* The test's explanation need not last. It is replaced by a copy that is cut down to what a reader
 * can take in. */
void report_test(run_report *report, golden_test *test);

void end_report(const run_report *report, const test_array *tests, bool is_update);

#endif
