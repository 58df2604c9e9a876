/* Gives `diff` the texts as unnamed temporary files, which it opens as /dev/fd/N. */
#include "platform/diff.h"

#include "platform/capture.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* It has no name in any folder, so a run that is killed leaves nothing behind. */
typedef struct scratch_file {
    FILE *stream;
    char path[32];
} scratch_file;

static int open_scratch(scratch_file *file, const spvb_text *contents)
{
    file->stream = tmpfile();
    if (!file->stream || fputs(spvb_text_string(contents), file->stream) < 0 ||
        fseek(file->stream, 0, SEEK_SET) != 0) {
        return errno;
    }
    snprintf(file->path, sizeof file->path, "/dev/fd/%d", fileno(file->stream));
    return 0;
}

const char *spvb_diff(spvb_arena *arena, const spvb_text *old, const spvb_text *now,
                      unsigned context_lines, const char **hunks)
{
    scratch_file files[2] = {0};
    char context[16];
    const char *arguments[] = {"diff", "-U", context, files[0].path, files[1].path, NULL};
    spvb_capture output = {.descriptor = STDOUT_FILENO};
    spvb_ending ending = {0};
    int error = open_scratch(&files[0], old);

    snprintf(context, sizeof context, "%u", context_lines);
    if (!error) {
        error = open_scratch(&files[1], now);
    }
    if (!error) {
        spvb_captured_run run = {"diff", arguments, &output, 1, NULL};
        error = spvb_capture_run(arena, &run, &ending);
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(files) && files[i].stream; i++) {
        fclose(files[i].stream);
    }
    const char *first = strstr(spvb_text_string(&output.text), "\n@@ ");
    *hunks = first ? first + 1 : "";
    if (error) {
        return strerror(error);
    }
    /* It exits with 0 for equal texts, and with 1 for any that differ. */
    return ending.status == (first != NULL) ? NULL : "it failed";
}
