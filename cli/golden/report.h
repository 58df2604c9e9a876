/* What a run prints: a line for each test that did not simply pass, and the totals. */
#ifndef SPVB_CLI_GOLDEN_REPORT_H
#define SPVB_CLI_GOLDEN_REPORT_H

#include "cli/golden/test.h"

typedef struct run_report {
    bool has_colour;
    bool shows_progress;
    uint32_t planned;
    uint32_t done;
    uint32_t totals[VERDICT_COUNT];
    uint32_t with_details; /* The tests so far that came with details, such as a diff. */
} run_report;

run_report begin_report(uint32_t planned);
void report_test(run_report *report, const golden_test *test);
void end_report(const run_report *report, bool is_update);

/* Cuts an explanation down to what a reader can take in. A run of one test may show more. */
const char *shorten_explanation(spvb_arena *arena, const char *explanation, bool is_only_test);

#endif
