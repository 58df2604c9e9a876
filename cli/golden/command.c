/* spvb golden: tests every input of a folder or a list against its patterns and its stored result.
 */
#include "cli/golden/junit.h"
#include "cli/golden/result.h"
#include "cli/golden/store.h"
#include "cli/golden/suite.h"
#include "cli/jobs.h"
#include "platform/dependencies.h"
#include "platform/thread.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct golden_run {
    spvb_arena *arena;
    test_array tests;
    /* One for each worker. */
    spvb_device **devices;
    run_report report;
} golden_run;

/* Sends the test's figures, and then its explanation. */
static int run_test(void *context, size_t index, const invocation *call, spvb_worker *worker)
{
    const golden_run *all = context;
    golden_test test = all->tests.items[index];
    test_run run = {call, worker, &all->devices[spvb_worker_index(worker)], &test};
    double start = spvb_seconds();
    spvb_text result = {0};

    if (test.verdict == VERDICT_PENDING) {
        test.explanation = make_result(&run, &result);
        test.verdict = test.explanation ? VERDICT_FAILED : VERDICT_PASSED;
        if (!test.explanation && test.golden_path) {
            compare_with_golden(&run, &result);
        }
    }
    test.figures.seconds = spvb_seconds() - start;
    spvb_worker_send(worker, (const char *)&test.figures, sizeof test.figures);
    spvb_worker_send(worker, test.explanation, test.explanation ? strlen(test.explanation) : 0);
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
        memcpy(&test->figures, outcome->text.items, sizeof test->figures);
        test->explanation = outcome->text.items + sizeof test->figures;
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

/* Any file in the folder may be an include, unless it is an earlier report. A list has no folder,
 * so there it may be any file at all. */
static bool would_replace_a_source(spvb_arena *arena, const char *path, const char *root)
{
    const char *file = spvb_file_is_regular(path) ? spvb_file_resolve(arena, path) : NULL;
    const char *folder = root ? spvb_file_resolve(arena, root) : NULL;
    spvb_text text = {0};

    return file &&
           (!folder || (starts_with(file, folder) && strchr("/\\", file[strlen(folder)]))) &&
           spvb_file_read(arena, path, &text) == 0 && text.count && text.items[0] != '<';
}

static const char *check_operands(const spvb_flag_values *options)
{
    if (options->module.target_env && !options->guards_binaries) {
        return "--target-env is for --binaries; a source takes it from its 'args:' or its list";
    }
    if (options->results && !*options->results) {
        return "the name of the folder for --results is empty";
    }
    if (options->list) {
        return options->operands.count ? "give a folder or --list, not both"
               : options->results      ? NULL
                                       : "--list needs a folder for the goldens, in --results";
    }
    return options->operands.count == 1 ? NULL : "give one folder";
}

static int print_tests(const test_array *tests)
{
    for (uint32_t i = 0; i < tests->count; i++) {
        if (tests->items[i].verdict != VERDICT_SKIPPED &&
            (tests->items[i].given || !tests->items[i].golden_path)) {
            puts(tests->items[i].name);
        }
    }
    return EXIT_SUCCESS;
}

static int run_tests(const invocation *call, golden_run *run)
{
    unsigned width = job_width(call->options, run->tests.count);
    job_list jobs = {.count = run->tests.count,
                     .isolates = true,
                     .run = run_test,
                     .deliver = finish_test,
                     .context = run};

    /* Leftover goldens go first. If a.hlsl was renamed A.hlsl and the file system ignores case,
     * removing the old golden later would remove the new one. */
    for (uint32_t i = 0; i < run->tests.count; i++) {
        if (run->tests.items[i].golden_path && !run->tests.items[i].given) {
            handle_leftover(call, &run->tests.items[i]);
        }
    }
    run->devices = SPVB_NEW(call->arena, spvb_device *, width);
    run->report = begin_report(call->arena, run->tests.count);
    int status = run_jobs(call, &jobs);
    end_report(&run->report, &run->tests, call->options->update);
    for (unsigned i = 0; i < width; i++) {
        spvb_device_close(run->devices[i]);
    }
    return status;
}

static int run_golden(const invocation *call)
{
    const spvb_flag_values *options = call->options;
    const char *problem = check_operands(options);
    const char *root = options->operands.count ? options->operands.items[0] : NULL;
    golden_run run = {.arena = call->arena};

    if (problem) {
        return complain(EXIT_USAGE, "%s; see 'spvb golden --help'", problem);
    }
    if (!spvb_dependency_path(call->arena, SPVB_DEPENDENCY_TOOLS)) {
        return complain(EXIT_REFUSED, "'spvb golden' needs SPIRV-Tools, and %s",
                        spvb_why_dependency_is_missing);
    }
    int status = find_tests(call, root, &run.tests);
    if (status || options->prints_tests) {
        return status ? status : print_tests(&run.tests);
    }
    if (options->junit && (would_replace_a_test(options->junit, &run.tests) ||
                           would_replace_a_source(call->arena, options->junit, root))) {
        return complain(EXIT_USAGE, "the report '%s' would replace a file of the tests",
                        options->junit);
    }
    status = run_tests(call, &run);
    if (status == EXIT_SUCCESS && options->junit) {
        status = write_junit(call->arena, options->junit, root ? root : options->list, &run.tests,
                             &run.report);
    }
    return run.report.totals[VERDICT_FAILED] ? EXIT_REFUSED : status;
}

const command golden_command = {
    .id = SPVB_FOR_GOLDEN,
    .name = "golden",
    .operands = "DIR | --list FILE --results DIR [OPTIONS]",
    .summary = "compare shaders or binaries with their stored results",
    .details =
        "Compiles each shader and postprocesses each .spvasm under DIR, and compares the\n"
        "result with its golden in DIR/baseResults. Exits with 1 if one differs, is missing\n"
        "or is left over. --list takes the compiles of a list for 'spvb compile' instead, and\n"
        "--binaries modules from any compiler. Comments in a shader under DIR say how it is "
        "tested:\n"
        "\n"
        "  // args: OPTIONS         its options; args(NAME): makes one of several sets\n"
        "  // require: PATTERN      a line of the disassembly matches; forbid: none does\n"
        "  // count: N PATTERN      exactly N lines match; at-most: no more do\n"
        "  // reject: [PATTERN]     it must not compile, and its error is stored\n"
        "  // expect: WORDS         what it computes on the Vulkan device, from input: WORDS\n"
        "  // golden: none          store no golden; skip: the file is no input\n",
    .run = run_golden,
};
