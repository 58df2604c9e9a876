#include "platform/capture.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern char **environ;

enum {
    READ_STEP = 16384,
    /* Our ends start here, so that handing one down never replaces another. */
    ABOVE_CAPTURES = 128,
    /* Fields of /proc/PID/stat, as proc(5) numbers them. */
    NAME_FIELD = 2,
    USER_TICKS_FIELD = 14,
    RESIDENT_PAGES_FIELD = 24
};

typedef struct watched_child {
    pid_t process;
    spvb_meter meter;
    bool is_stopped;
} watched_child;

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

static size_t read_field(const char *status, int number)
{
    const char *field = strrchr(status, ')');

    for (int i = NAME_FIELD; field && i < number; i++) {
        field = strchr(field + 1, ' ');
    }
    return field ? strtoul(field, NULL, 10) : 0;
}

static void enforce_cap(watched_child *child)
{
    char text[512];

    snprintf(text, sizeof text, "/proc/%ld/stat", (long)child->process);
    FILE *status = fopen(text, "r");
    if (!status) {
        return;
    }
    if (fgets(text, sizeof text, status)) {
        size_t time = read_field(text, USER_TICKS_FIELD) * 1000 / (size_t)sysconf(_SC_CLK_TCK);
        size_t bytes = read_field(text, RESIDENT_PAGES_FIELD) * (size_t)sysconf(_SC_PAGESIZE);
        if (time && spvb_meter_read(&child->meter, time, bytes >> 20)) {
            child->is_stopped = kill(child->process, SIGKILL) == 0;
        }
    }
    fclose(status);
}

/* Reads from all pipes at once, since the program stops at any one that is full. */
static int collect(spvb_arena *arena, const spvb_captured_run *run, struct pollfd *readers,
                   watched_child *child)
{
    char bytes[READ_STEP];

    for (size_t open_count = run->count; open_count;) {
        if (poll(readers, run->count, run->cap ? SPVB_CAP_PERIOD : -1) < 0) {
            return errno;
        }
        if (run->cap) {
            enforce_cap(child);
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
    watched_child child = {.meter.cap = run->cap ? *run->cap : (spvb_cap){0}};
    int start_error = start(arena, run, readers, &child.process);
    int read_error = start_error ? 0 : collect(arena, run, readers, &child);

    for (size_t i = 0; i < run->count; i++) {
        close_once(&readers[i].fd);
    }
    int error = start_error ? start_error : spvb_process_wait(child.process, ending);
    if (child.is_stopped && ending->crash) {
        ending->status = SPVB_EXIT_PAST_CAP;
    }
    return error ? error : read_error;
}
