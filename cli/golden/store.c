/* Compares a result with its golden, and shows or stores the change. */
#include "cli/golden/store.h"

#include "cli/golden/renaming.h"
#include "cli/golden/result.h"
#include "platform/diff.h"
#include "platform/path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CONTEXT_LINES = 2
};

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

static const char *show_change(spvb_arena *arena, const listing *stored, const spvb_text *now)
{
    spvb_text old = write_listing(arena, stored, stored->names.items);
    const char *hunks = NULL;
    const char *problem = spvb_diff(arena, &old, now, CONTEXT_LINES, &hunks);

    if (problem) {
        hunks = format_text(arena, " cannot show how, since 'diff' did not run: %s\n", problem);
    }
    return format_text(arena, "the result has changed\n%s", hunks);
}

static void compare(const invocation *call, golden_test *test, const char *stored,
                    const char *result)
{
    listing old = read_listing(call->arena, stored);
    listing now = read_listing(call->arena, result);

    if (listings_agree(&old, &now)) {
        test->verdict = VERDICT_PASSED;
        return;
    }
    spvb_text renamed = inherit_names(call->arena, &old, &now);
    if (call->options->update) {
        store(call->arena, test, &renamed, VERDICT_UPDATED);
    } else {
        fail(test, show_change(call->arena, &old, &renamed));
    }
}

void compare_with_golden(const invocation *call, golden_test *test, const spvb_text *result)
{
    spvb_arena *arena = call->arena;
    spvb_text stored = {0};
    int error = read_text(arena, test->golden_path, &stored);

    if (call->options->update && (error == ENOENT || error == EILSEQ)) {
        store(arena, test, result, error == ENOENT ? VERDICT_ADDED : VERDICT_UPDATED);
    } else if (error == ENOENT) {
        fail(test, "it has no golden");
    } else if (error) {
        fail(test, format_text(arena, "its golden %s", describe_read_error(arena, error)));
    } else if (format_of(&stored) > GOLDEN_FORMAT) {
        fail(test, LATER_FORMAT);
    } else if (strcmp(spvb_text_string(&stored), result->items) == 0) {
        test->verdict = VERDICT_PASSED;
    } else {
        compare(call, test, spvb_text_string(&stored), result->items);
    }
}

void handle_leftover(const invocation *call, golden_test *test)
{
    spvb_arena scratch = make_arena();
    spvb_text stored = {0};
    int error = read_text(&scratch, test->golden_path, &stored);
    unsigned long format = format_of(&stored);

    spvb_arena_release(&scratch);
    if (error && error != EILSEQ) {
        fail(test,
             format_text(call->arena, "its golden %s", describe_read_error(call->arena, error)));
    } else if (!format) {
        test->verdict = VERDICT_SKIPPED;
        test->explanation = format_text(
            call->arena, "'" GOLDEN_FOLDER "%s" GOLDEN_SUFFIX "' is not a golden", test->name);
    } else if (format > GOLDEN_FORMAT) {
        fail(test, LATER_FORMAT);
    } else if (!call->options->update) {
        fail(test, "its golden has no input");
    } else if (remove(test->golden_path) != 0) {
        fail(test, format_text(call->arena, "cannot remove its golden: %s", strerror(errno)));
    } else {
        test->verdict = VERDICT_REMOVED;
    }
}
