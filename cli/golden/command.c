/* spvb golden: tests every input under a folder against its patterns and its stored result. */
#include "cli/golden/junit.h"
#include "cli/golden/result.h"
#include "cli/golden/store.h"
#include "cli/golden/suite.h"
#include "cli/jobs.h"

#include <stdlib.h>

typedef struct golden_run {
    spvb_arena *arena;
    test_array tests;
    run_report report;
} golden_run;

static int run_test(void *context, size_t index, const invocation *call, spvb_worker *worker)
{
    const golden_run *run = context;
    golden_test test = run->tests.items[index];
    spvb_text result = {0};

    if (test.verdict == VERDICT_PENDING) {
        test.explanation = make_result(call, worker, &test, &result);
        test.verdict = test.explanation ? VERDICT_FAILED : VERDICT_PASSED;
        if (!test.explanation && test.golden_path) {
            compare_with_golden(call, &test, &result);
        }
    }
    if (test.explanation) {
        const char *explanation =
            shorten_explanation(call->arena, test.explanation, run->tests.count == 1);
        spvb_worker_send(worker, explanation, strlen(explanation));
    }
    return (int)test.verdict;
}

static void finish_test(void *context, size_t index, const spvb_outcome *outcome)
{
    golden_run *run = context;
    golden_test *test = &run->tests.items[index];

    if (outcome->crash) {
        test->verdict = VERDICT_FAILED;
        test->explanation = describe_crash(run->arena, outcome->crash);
    } else {
        test->verdict = (verdict)outcome->result;
        test->explanation = format_text(run->arena, "%s", spvb_text_string(&outcome->text));
    }
    report_test(&run->report, test);
}

static bool would_replace_a_test(const char *path, const test_array *tests)
{
    for (uint32_t i = 0; i < tests->count; i++) {
        const golden_test *test = &tests->items[i];
        if (spvb_file_is_same(path, test->path) ||
            (test->golden_path && spvb_file_is_same(path, test->golden_path))) {
            return true;
        }
    }
    return false;
}

/* Any file in the folder may be an include, unless it is an earlier report. */
static bool would_replace_a_source(spvb_arena *arena, const char *path, const char *root)
{
    const char *file = spvb_file_is_regular(path) ? spvb_file_resolve(arena, path) : NULL;
    const char *folder = spvb_file_resolve(arena, root);
    spvb_text text = {0};

    return file && folder && starts_with(file, format_text(arena, "%s/", folder)) &&
           spvb_file_read(arena, path, &text) == 0 && text.count && text.items[0] != '<';
}

static int run_folder(const invocation *call)
{
    const spvb_flag_values *options = call->options;
    golden_run run = {.arena = call->arena};

    if (options->operands.count != 1) {
        return complain(EXIT_USAGE, "give one folder; see 'spvb golden --help'");
    }
    const char *root = options->operands.items[0];
    if (find_tests(call, root, &run.tests) != EXIT_SUCCESS) {
        return EXIT_REFUSED;
    }
    if (options->junit && (would_replace_a_test(options->junit, &run.tests) ||
                           would_replace_a_source(call->arena, options->junit, root))) {
        return complain(EXIT_USAGE, "the report '%s' would replace a file of the tests",
                        options->junit);
    }
    /* Leftover goldens go first. If a.hlsl was renamed A.hlsl and the file system ignores case,
     * removing the old golden later would remove the new one. */
    for (uint32_t i = 0; i < run.tests.count; i++) {
        if (run.tests.items[i].golden_path && !run.tests.items[i].given) {
            handle_leftover(call, &run.tests.items[i]);
        }
    }
    job_list jobs = {.count = run.tests.count,
                     .isolates = true,
                     .run = run_test,
                     .deliver = finish_test,
                     .context = &run};
    run.report = begin_report(run.tests.count);
    int status = run_jobs(call, &jobs);
    end_report(&run.report, options->update);
    if (status == EXIT_SUCCESS && options->junit) {
        status = write_junit(call->arena, options->junit, root, &run.tests, &run.report);
    }
    return run.report.totals[VERDICT_FAILED] ? EXIT_REFUSED : status;
}

const command golden_command = {
    .id = SPVB_FOR_GOLDEN,
    .name = "golden",
    .operands = "DIR [OPTIONS]",
    .summary = "compare every input under a folder with its stored result",
    .details =
        "Compiles each shader and postprocesses each .spvasm under DIR, and compares the\n"
        "result with its golden in DIR/baseResults. Exits with 1 if one differs, is missing\n"
        "or is left over. Comments in an input say how it is tested:\n"
        "\n"
        "  // args: OPTIONS         its options; args(NAME): makes one of several sets\n"
        "  // require: PATTERN      a line of the disassembly matches; forbid: none does\n"
        "  // count: N PATTERN      exactly N lines match; at-most: no more do\n"
        "  // reject: [PATTERN]     it must not compile, and its error is stored\n"
        "  // golden: none          store no golden; skip: the file is no input\n",
    .run = run_folder,
};
