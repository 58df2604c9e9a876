#include "platform/diff.h"

#include "platform/files.h"
#include "platform/process.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

extern char **environ;

enum {
    OLD,
    NOW,
    OUTPUT,
    FILE_COUNT
};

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

static int run(scratch_file *files, unsigned context_lines, spvb_ending *ending)
{
    char context[16];
    const char *arguments[] = {"diff", "-U", context, files[OLD].path, files[NOW].path, NULL};
    posix_spawn_file_actions_t actions;
    pid_t child = 0;
    int error = posix_spawn_file_actions_init(&actions);

    if (error) {
        return error;
    }
    snprintf(context, sizeof context, "%u", context_lines);
    error = posix_spawn_file_actions_adddup2(&actions, fileno(files[OUTPUT].stream), STDOUT_FILENO);
    if (!error) {
        error = posix_spawnp(&child, "diff", &actions, NULL, (char *const *)arguments, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error ? error : spvb_process_wait(child, ending);
}

const char *spvb_diff(spvb_arena *arena, const spvb_text *old, const spvb_text *now,
                      unsigned context_lines, const char **hunks)
{
    scratch_file files[FILE_COUNT] = {0};
    spvb_text output = {0};
    const spvb_text *contents[FILE_COUNT] = {old, now, &output};
    spvb_ending ending = {0};
    int error = 0;

    for (int i = 0; i < FILE_COUNT && !error; i++) {
        error = open_scratch(&files[i], contents[i]);
    }
    if (!error) {
        error = run(files, context_lines, &ending);
    }
    if (!error) {
        rewind(files[OUTPUT].stream);
        error = spvb_file_read(arena, files[OUTPUT].path, &output);
    }
    for (int i = 0; i < FILE_COUNT && files[i].stream; i++) {
        fclose(files[i].stream);
    }
    const char *first = strstr(spvb_text_string(&output), "\n@@ ");
    *hunks = first ? first + 1 : "";
    if (error) {
        return strerror(error);
    }
    /* It exits with 0 for equal texts, and with 1 for any that differ. */
    return ending.status == (first != NULL) ? NULL : "it failed";
}
