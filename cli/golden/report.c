/* Prints the verdicts, with colour and a progress line on a terminal. */
#include "cli/golden/report.h"

#include "cli/golden/repeats.h"
#include "platform/thread.h"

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
    SHOWN_COLUMNS = 1000,
    SHOWN_LARGEST = 5
};

static const struct {
    const char *word;
    const char *colour;
} headings[VERDICT_COUNT] = {
    [VERDICT_FAILED] = {"FAIL", RED},       [VERDICT_SKIPPED] = {"skipped", YELLOW},
    [VERDICT_ADDED] = {"added", GREEN},     [VERDICT_UPDATED] = {"updated", GREEN},
    [VERDICT_REMOVED] = {"removed", GREEN},
};

/* A run of one test may show more. */
static const char *shorten_explanation(spvb_arena *arena, const char *explanation,
                                       bool is_only_test)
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

run_report begin_report(spvb_arena *arena, uint32_t planned)
{
    return (run_report){
        .arena = arena,
        .start = spvb_seconds(),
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
    spvb_arena scratch = make_arena();
    bool has_room = report->with_details < SHOWN_FAILURES;
    const char *explanation = omit_repeats(&scratch, report->arena, &report->shown, test, has_room);
    const char *details = next_line(explanation);

    print_in(report, headings[test->verdict].colour, headings[test->verdict].word);
    printf(" %s%s%.*s\n", test->name, *explanation ? ": " : "", (int)strcspn(explanation, "\n"),
           explanation);
    report->with_details += *details != '\0';
    if (*details && has_room) {
        details = next_line(shorten_explanation(&scratch, explanation, report->planned == 1));
        for (; *details; details = next_line(details)) {
            print_in(report, colour_of(details), details);
            putchar('\n');
        }
    }
    spvb_arena_release(&scratch);
}

void report_test(run_report *report, golden_test *test)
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
    test->explanation = shorten_explanation(report->arena, test->explanation, report->planned == 1);
    if (report->shows_progress) {
        fprintf(stderr, "[%" PRIu32 "/%" PRIu32 "] %" PRIu32 " failed", report->done,
                report->planned, report->totals[VERDICT_FAILED]);
    }
}

static int64_t growth_of(const golden_test *test)
{
    return (int64_t)test->figures.instructions_after - test->figures.instructions_before;
}

static int compare_growth(const void *first, const void *second)
{
    const golden_test *one = *(const golden_test *const *)first;
    const golden_test *other = *(const golden_test *const *)second;
    int64_t order = llabs(growth_of(other)) - llabs(growth_of(one));

    return order ? (order > 0) - (order < 0) : strcmp(one->name, other->name);
}

/* The totals over the modules that have changed, and the largest changes. */
static void print_changes(spvb_arena *arena, const test_array *tests)
{
    SPVB_ARRAY(const golden_test *) changed = {0};
    uint64_t before = 0;
    uint64_t after = 0;
    uint32_t interfaces = 0;

    for (const golden_test *test = tests->items; test < tests->items + tests->count; test++) {
        if (test->verdict != VERDICT_PASSED && test->figures.instructions_after) {
            SPVB_PUSH(arena, &changed, test);
            before += test->figures.instructions_before;
            after += test->figures.instructions_after;
            interfaces += test->figures.changes_interface;
        }
    }
    if (changed.count < 2 && before == after && !interfaces) {
        return;
    }
    printf("%" PRIu32 " changed, %" PRIu32 " in the interface; instructions: %" PRIu64
           " -> %" PRIu64 " (%+.1f%%)\n",
           changed.count, interfaces, before, after,
           before ? 100.0 * (double)after / (double)before - 100 : 0);
    qsort((void *)changed.items, changed.count, sizeof *changed.items, compare_growth);
    for (uint32_t i = 0;
         changed.count > 1 && i < changed.count && i < SHOWN_LARGEST && growth_of(changed.items[i]);
         i++) {
        const golden_test *test = changed.items[i];
        printf("%+8" PRId64 "  %s (%" PRIu32 " -> %" PRIu32 ")\n", growth_of(test), test->name,
               test->figures.instructions_before, test->figures.instructions_after);
    }
}

void end_report(const run_report *report, const test_array *tests, bool is_update)
{
    const uint32_t *totals = report->totals;
    uint32_t not_run = 0;

    for (uint32_t i = 0; i < tests->count; i++) {
        not_run += tests->items[i].figures.was_not_run;
    }
    if (report->shows_progress) {
        fputs(ERASE_LINE, stderr);
    }
    if (report->with_details > SHOWN_FAILURES) {
        printf("Only the first %d failures are shown in full; pick others with --filter.\n",
               SHOWN_FAILURES);
    }
    print_changes(report->arena, tests);
    printf("%" PRIu32 " passed, %" PRIu32 " failed", totals[VERDICT_PASSED],
           totals[VERDICT_FAILED]);
    if (is_update) {
        printf(", %" PRIu32 " updated",
               totals[VERDICT_ADDED] + totals[VERDICT_UPDATED] + totals[VERDICT_REMOVED]);
    }
    if (totals[VERDICT_SKIPPED]) {
        printf(", %" PRIu32 " skipped", totals[VERDICT_SKIPPED]);
    }
    if (not_run) {
        printf(", %" PRIu32 " not run on a device", not_run);
    }
    putchar('\n');
    fflush(stdout);
}
