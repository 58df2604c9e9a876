/* Reads goldens, and writes or removes only files that are goldens. */
#include "cli/golden/store.h"

#include "cli/golden/comparison.h"
#include "cli/golden/result.h"
#include "platform/path.h"

#include <errno.h>
#include <stdlib.h>

#define LATER_FORMAT "its golden has the format of a later spvb"

static void fail(golden_test *test, const char *explanation)
{
    test->verdict = VERDICT_FAILED;
    test->explanation = explanation;
}

/* 0 for a text that is no golden. */
static unsigned long format_of(const spvb_text *stored)
{
    const char *text = spvb_text_string(stored);

    text += strspn(text, "\n" BLANKS);
    return starts_with(text, GOLDEN_FORMAT_KEY)
               ? strtoul(text + strlen(GOLDEN_FORMAT_KEY), NULL, 10)
               : 0;
}

static void store(spvb_arena *arena, golden_test *test, const spvb_text *text, verdict done)
{
    const char *path = test->golden_path;
    int error = spvb_folder_create(arena, spvb_path_folder(arena, path));

    if (!error) {
        error = spvb_file_write(arena, path, text->items, text->count);
    }
    test->verdict = done;
    if (error) {
        fail(test, format_text(arena, "cannot write '%s': %s", path, strerror(error)));
    }
}

static void compare(const test_run *run, const char *stored, const char *result)
{
    change found = strcmp(stored, result) == 0 ? (change){0} : compare_results(run, stored, result);

    if (!found.explanation) {
        run->test->verdict = VERDICT_PASSED;
    } else if (run->call->options->update) {
        store(run->call->arena, run->test, &found.updated_golden, VERDICT_UPDATED);
    } else {
        fail(run->test, found.explanation);
    }
}

void compare_with_golden(const test_run *run, const spvb_text *result)
{
    spvb_arena *arena = run->call->arena;
    golden_test *test = run->test;
    spvb_text stored = {0};
    int error = read_text(arena, test->golden_path, &stored);
    bool is_absent = error == ENOENT || (!error && !stored.count);

    if (is_absent && run->call->options->update) {
        store(arena, test, result, VERDICT_ADDED);
    } else if (is_absent) {
        fail(test, "it has no golden");
    } else if (error) {
        fail(test, format_text(arena, "its golden %s", describe_read_error(arena, error)));
    } else if (!format_of(&stored)) {
        fail(test, format_text(arena,
                               "'%s' is not a golden, so spvb leaves it alone; move it, or keep "
                               "the goldens elsewhere with --results",
                               test->golden_path));
    } else if (format_of(&stored) > GOLDEN_FORMAT) {
        fail(test, LATER_FORMAT);
    } else {
        compare(run, spvb_text_string(&stored), result->items);
    }
}

/* Another run may be removing the same file. */
static void remove_leftover(spvb_arena *arena, golden_test *test)
{
    int error = spvb_file_remove(arena, test->golden_path);

    test->verdict = VERDICT_REMOVED;
    if (error && error != ENOENT) {
        fail(test, format_text(arena, "cannot remove its golden: %s", strerror(error)));
    }
}

void handle_leftover(const invocation *call, golden_test *test)
{
    spvb_arena scratch = make_arena();
    spvb_text stored = {0};
    int error = read_text(&scratch, test->golden_path, &stored);
    unsigned long format = error == ENOENT ? GOLDEN_FORMAT : format_of(&stored);

    spvb_arena_release(&scratch);
    if (error && error != EILSEQ && error != ENOENT) {
        fail(test,
             format_text(call->arena, "its golden %s", describe_read_error(call->arena, error)));
    } else if (!format) {
        test->verdict = VERDICT_SKIPPED;
        test->explanation = format_text(call->arena, "'%s' is not a golden", test->golden_path);
    } else if (format > GOLDEN_FORMAT) {
        fail(test, LATER_FORMAT);
    } else if (call->options->update) {
        remove_leftover(call->arena, test);
    } else {
        fail(test, "its golden has no input");
    }
}
