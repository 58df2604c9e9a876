/* Prints the verdicts, with colour and a progress line on a terminal. */
#include "cli/golden/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define RED "\033[31m"
#define GREEN "\033[32m"
#define YELLOW "\033[33m"
#define CYAN "\033[36m"
#define PLAIN "\033[0m"
#define ERASE_LINE "\r\033[K"

enum {
    SHOWN_FAILURES = 20,
    SHOWN_LINES = 80,
    SHOWN_LINES_ALONE = 5000,
    SHOWN_COLUMNS = 1000
};

static const struct {
    const char *word;
    const char *colour;
} headings[VERDICT_COUNT] = {
    [VERDICT_FAILED] = {"FAIL", RED},       [VERDICT_SKIPPED] = {"skipped", YELLOW},
    [VERDICT_ADDED] = {"added", GREEN},     [VERDICT_UPDATED] = {"updated", GREEN},
    [VERDICT_REMOVED] = {"removed", GREEN},
};

const char *shorten_explanation(spvb_arena *arena, const char *explanation, bool is_only_test)
{
    unsigned most = is_only_test ? SHOWN_LINES_ALONE : SHOWN_LINES;
    unsigned count = 0;
    spvb_text text = {0};

    for (; *explanation; explanation = next_line(explanation)) {
        size_t length = strcspn(explanation, "\n");
        if (++count <= most) {
            bool is_cut = length > SHOWN_COLUMNS;
            spvb_text_print(arena, &text, "%.*s%s\n", is_cut ? SHOWN_COLUMNS : (int)length,
                            explanation, is_cut ? "..." : "");
        }
    }
    if (count > most) {
        spvb_text_print(arena, &text, " ... and %u more lines%s\n", count - most,
                        is_only_test ? "" : "; run it alone with --filter to see them");
    }
    return spvb_text_string(&text);
}

run_report begin_report(uint32_t planned)
{
    return (run_report){
        .has_colour = spvb_output_goes_to_terminal() && !getenv("NO_COLOR"),
        .shows_progress = spvb_errors_go_to_terminal(),
        .planned = planned,
    };
}

/* Prints up to the end of the line. */
static void print_in(const run_report *report, const char *colour, const char *text)
{
    bool is_coloured = colour && report->has_colour;

    printf("%s%.*s%s", is_coloured ? colour : "", (int)strcspn(text, "\n"), text,
           is_coloured ? PLAIN : "");
}

static const char *colour_of(const char *detail)
{
    switch (*detail) {
    case '-':
        return RED;
    case '+':
        return GREEN;
    case '@':
        return CYAN;
    default:
        return NULL;
    }
}

static void print_test(run_report *report, const golden_test *test)
{
    const char *explanation = test->explanation ? test->explanation : "";
    const char *details = next_line(explanation);

    print_in(report, headings[test->verdict].colour, headings[test->verdict].word);
    printf(" %s%s%.*s\n", test->name, *explanation ? ": " : "", (int)strcspn(explanation, "\n"),
           explanation);
    if (*details && ++report->with_details <= SHOWN_FAILURES) {
        for (; *details; details = next_line(details)) {
            print_in(report, colour_of(details), details);
            putchar('\n');
        }
    }
}

void report_test(run_report *report, const golden_test *test)
{
    report->totals[test->verdict]++;
    report->done++;
    if (report->shows_progress) {
        fputs(ERASE_LINE, stderr);
    }
    if (test->verdict != VERDICT_PASSED) {
        print_test(report, test);
        fflush(stdout);
    }
    if (report->shows_progress) {
        fprintf(stderr, "[%" PRIu32 "/%" PRIu32 "] %" PRIu32 " failed", report->done,
                report->planned, report->totals[VERDICT_FAILED]);
    }
}

void end_report(const run_report *report, bool is_update)
{
    const uint32_t *totals = report->totals;

    if (report->shows_progress) {
        fputs(ERASE_LINE, stderr);
    }
    if (report->with_details > SHOWN_FAILURES) {
        printf("Only the first %d failures are shown in full; pick others with --filter.\n",
               SHOWN_FAILURES);
    }
    printf("%" PRIu32 " passed, %" PRIu32 " failed", totals[VERDICT_PASSED],
           totals[VERDICT_FAILED]);
    if (is_update) {
        printf(", %" PRIu32 " updated",
               totals[VERDICT_ADDED] + totals[VERDICT_UPDATED] + totals[VERDICT_REMOVED]);
    }
    if (totals[VERDICT_SKIPPED]) {
        printf(", %" PRIu32 " skipped", totals[VERDICT_SKIPPED]);
    }
    putchar('\n');
    fflush(stdout);
}
