#include "platform/capture.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <unistd.h>

extern char **environ;

enum {
    READ_STEP = 16384,
    /* Our ends start here, so that handing one down never replaces another. */
    ABOVE_CAPTURES = 128
};

static int open_pipe(int *reader, int *writer)
{
    int ends[2];

    if (pipe(ends) != 0) {
        return errno;
    }
    *reader = fcntl(ends[0], F_DUPFD_CLOEXEC, ABOVE_CAPTURES);
    *writer = fcntl(ends[1], F_DUPFD_CLOEXEC, ABOVE_CAPTURES);
    close(ends[0]);
    close(ends[1]);
    return *reader < 0 || *writer < 0 ? EMFILE : 0;
}

static void close_once(int *descriptor)
{
    if (*descriptor >= ABOVE_CAPTURES) {
        close(*descriptor);
    }
    *descriptor = -1;
}

static int start(spvb_arena *arena, const spvb_captured_run *run, struct pollfd *readers,
                 pid_t *child)
{
    int *writers = SPVB_NEW(arena, int, run->count);
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);

    if (error) {
        return error;
    }
    for (size_t i = 0; i < run->count && !error; i++) {
        readers[i].events = POLLIN;
        error = open_pipe(&readers[i].fd, &writers[i]);
        if (!error) {
            error =
                posix_spawn_file_actions_adddup2(&actions, writers[i], run->captures[i].descriptor);
        }
    }
    if (!error) {
        error = posix_spawnp(child, run->program, &actions, NULL, (char *const *)run->arguments,
                             environ);
    }
    for (size_t i = 0; i < run->count; i++) {
        close_once(&writers[i]);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Reads from all pipes at once, since the program stops at any one that is full. */
static int collect(spvb_arena *arena, const spvb_captured_run *run, struct pollfd *readers)
{
    char bytes[READ_STEP];

    for (size_t open_count = run->count; open_count;) {
        if (poll(readers, run->count, -1) < 0) {
            return errno;
        }
        for (size_t i = 0; i < run->count; i++) {
            if (!readers[i].revents) {
                continue;
            }
            ssize_t size = read(readers[i].fd, bytes, sizeof bytes);
            if (size < 0) {
                return errno;
            }
            if (size == 0) {
                close_once(&readers[i].fd);
                open_count--;
            }
            spvb_text_append(arena, &run->captures[i].text, bytes, (size_t)size);
        }
    }
    return 0;
}

int spvb_capture_run(spvb_arena *arena, const spvb_captured_run *run, spvb_ending *ending)
{
    struct pollfd *readers = SPVB_NEW(arena, struct pollfd, run->count);
    pid_t child = 0;
    int start_error = start(arena, run, readers, &child);
    int read_error = start_error ? 0 : collect(arena, run, readers);

    for (size_t i = 0; i < run->count; i++) {
        close_once(&readers[i].fd);
    }
    int error = start_error ? start_error : spvb_process_wait(child, ending);
    return error ? error : read_error;
}
