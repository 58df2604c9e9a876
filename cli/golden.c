/* spvb golden: compares what each input under a folder gives with the result stored for it. */
#include "cli/golden_input.h"

#include "platform/path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RESULTS_FOLDER "baseResults/"
#define RESULT_SUFFIX ".out"

enum {
    SHOWN_LINES = 8
};

typedef enum outcome {
    OUTCOME_FAILED,
    OUTCOME_PASSED,
    OUTCOME_UPDATED,
    OUTCOME_COUNT
} outcome;

/* Paths in the arrays are relative to the root, and sorted. */
typedef struct suite {
    const invocation *call;
    const char *root;
    spvb_string_array inputs;
    spvb_string_array stored;
    unsigned totals[OUTCOME_COUNT + 1];
} suite;

static void print_lines(char sign, const char *lines, const char *end)
{
    for (int shown = 0; lines < end && shown < SHOWN_LINES; shown++) {
        size_t length = strcspn(lines, "\n");
        printf("  %c %.*s\n", sign, (int)length, lines);
        lines += length + 1;
    }
    if (lines < end) {
        printf("  %c ...\n", sign);
    }
}

/* Shows the lines between the first difference and the last. */
static void print_change(const char *old, const char *now)
{
    const char *old_end = old + strlen(old);
    const char *now_end = now + strlen(now);
    unsigned line = 1;

    for (size_t length; *old && strncmp(old, now, length = strcspn(old, "\n") + 1) == 0; line++) {
        old += length;
        now += length;
    }
    size_t common = 0;
    while (old_end - common > old && now_end - common > now &&
           *(old_end - common - 1) == *(now_end - common - 1)) {
        common++;
    }
    printf("  from line %u of the stored result:\n", line);
    print_lines('-', old, old_end - common);
    print_lines('+', now, now_end - common);
}

static outcome fail(const char *name, const char *reason)
{
    printf("FAIL %s: %s\n", name, reason);
    return OUTCOME_FAILED;
}

static outcome store(spvb_arena *arena, const char *name, const char *path, const spvb_text *result)
{
    int error = spvb_folder_create(arena, spvb_path_folder(arena, path));

    if (!error) {
        error = spvb_file_write(arena, path, result->items, result->count);
    }
    if (error) {
        return fail(name, format_text(arena, "cannot write '%s': %s", path, strerror(error)));
    }
    printf("updated %s\n", name);
    return OUTCOME_UPDATED;
}

static outcome compare(const invocation *call, const char *name, const char *path,
                       const spvb_text *result)
{
    spvb_text stored = {0};
    int error = read_checked_out_text(call->arena, path, &stored);
    const char *old = spvb_text_string(&stored);

    if (error && error != ENOENT) {
        return fail(name, format_text(call->arena, "cannot read '%s': %s", path, strerror(error)));
    }
    /* An editor may add newlines at the end of a stored result, or take the last away. */
    while (stored.count && stored.items[stored.count - 1] == '\n') {
        stored.count--;
    }
    if (stored.count == result->count - 1 && memcmp(old, result->items, stored.count) == 0) {
        return OUTCOME_PASSED;
    }
    if (strncmp(old, GOLDEN_FORMAT_KEY, strlen(GOLDEN_FORMAT_KEY)) == 0 &&
        strncmp(old, GOLDEN_FORMAT_LINE, strlen(GOLDEN_FORMAT_LINE)) != 0) {
        return fail(name, "the stored result has the format of a later spvb");
    }
    if (call->options->update) {
        return store(call->arena, name, path, result);
    }
    if (error) {
        return fail(name, "no result is stored");
    }
    fail(name, "the result has changed");
    print_change(old, result->items);
    return OUTCOME_FAILED;
}

static int check_input(void *context, size_t index, const invocation *call, spvb_worker *worker)
{
    const suite *tests = context;
    const char *name = tests->inputs.items[index];
    spvb_arena *arena = call->arena;
    spvb_text result = {0};

    if (!make_golden(call, worker, spvb_path_join(arena, tests->root, name), &result)) {
        fail(name, "there is no result that may be stored");
        fputs(spvb_text_string(&result), stdout);
        return OUTCOME_FAILED;
    }
    const char *stored = format_text(arena, RESULTS_FOLDER "%s" RESULT_SUFFIX, name);
    return (int)compare(call, name, spvb_path_join(arena, tests->root, stored), &result);
}

static void count_input(void *context, size_t index, const spvb_outcome *ended)
{
    suite *tests = context;

    if (ended->crash) {
        fail(tests->inputs.items[index], describe_crash(tests->call->arena, ended->crash));
    }
    tests->totals[ended->crash ? OUTCOME_FAILED : ended->result]++;
}

/* Fails or removes a stored result whose input is gone. Returns OUTCOME_COUNT for any other. */
static outcome check_stored(const suite *tests, const char *stored)
{
    spvb_arena *arena = tests->call->arena;
    const char *name = stored + strlen(RESULTS_FOLDER);
    const char *input =
        format_text(arena, "%.*s", (int)(strlen(name) - strlen(RESULT_SUFFIX)), name);

    if (spvb_strings_contain(&tests->inputs, input)) {
        return OUTCOME_COUNT;
    }
    if (!tests->call->options->update) {
        return fail(stored, "its input is gone");
    }
    if (remove(spvb_path_join(arena, tests->root, stored)) != 0) {
        return fail(stored, format_text(arena, "cannot remove it: %s", strerror(errno)));
    }
    printf("removed %s\n", stored);
    return OUTCOME_UPDATED;
}

static int find_files(suite *tests)
{
    spvb_arena *arena = tests->call->arena;
    spvb_string_array files = {0};
    int error = spvb_folder_list(arena, tests->root, &files);

    if (error) {
        return complain(EXIT_REFUSED, "cannot list '%s': %s", tests->root, strerror(error));
    }
    for (uint32_t i = 0; i < files.count; i++) {
        const char *name = files.items[i];
        if (strncmp(name, RESULTS_FOLDER, strlen(RESULTS_FOLDER)) != 0) {
            if (is_golden_input(arena, spvb_path_join(arena, tests->root, name))) {
                append_string(arena, &tests->inputs, name);
            }
        } else if (spvb_path_has_suffix(name, RESULT_SUFFIX)) {
            append_string(arena, &tests->stored, name);
        }
    }
    if (!tests->inputs.count) {
        return complain(EXIT_REFUSED, "there is no shader or .spvasm under '%s'", tests->root);
    }
    return EXIT_SUCCESS;
}

static int run_suite(suite *tests)
{
    job_list jobs = {tests->inputs.count, true, check_input, count_input, tests};
    unsigned *totals = tests->totals;

    if (run_jobs(tests->call, &jobs) != EXIT_SUCCESS) {
        return EXIT_REFUSED;
    }
    for (uint32_t i = 0; i < tests->stored.count; i++) {
        totals[check_stored(tests, tests->stored.items[i])]++;
    }
    printf("%u passed, %u failed", totals[OUTCOME_PASSED], totals[OUTCOME_FAILED]);
    if (tests->call->options->update) {
        printf(", %u updated", totals[OUTCOME_UPDATED]);
    }
    putchar('\n');
    return totals[OUTCOME_FAILED] ? EXIT_REFUSED : EXIT_SUCCESS;
}

static int run(const invocation *call)
{
    if (call->options->operands.count != 1) {
        return complain(EXIT_USAGE, "give one folder; see 'spvb golden --help'");
    }
    suite tests = {.call = call, .root = call->options->operands.items[0]};
    int status = find_files(&tests);
    return status == EXIT_SUCCESS ? run_suite(&tests) : status;
}

const command golden_command = {
    .id = COMMAND_GOLDEN,
    .name = "golden",
    .operands = "DIR [--update]",
    .summary = "compare every input under a folder with its stored result",
    .details =
        "Compiles each shader and postprocesses each .spvasm under DIR, with the options in\n"
        "its 'args:' comment. Compares the disassembly, or the error, with the one stored\n"
        "in DIR/baseResults. Exits with 1 if any differs, is missing or is left over.\n",
    .run = run,
};
