/* Runs a program by fork and exec. posix_spawn could not make the child end with its parent. */
#include "platform/capture.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    READ_STEP = 16384,
    /* Pipes are moved to descriptors from here up, so that no dup2 in the child overwrites one. */
    ABOVE_CAPTURES = 128
};

typedef struct child_program {
    long process;
    /* Our end of each capture's pipe. */
    struct pollfd *readers;
    /* The status to report if the cap stopped it, or 0. */
    int cap_status;
} child_program;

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

static _Noreturn void execute(const spvb_captured_run *run, const int *writers, int error_writer)
{
    for (size_t i = 0; i < run->count; i++) {
        dup2(writers[i], run->captures[i].descriptor);
    }
    execvp(run->program, (char *const *)run->arguments);
    int error = errno;
    _exit(write(error_writer, &error, sizeof error) < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

/* A failed exec sends its errno through one more pipe. One that succeeds closes that pipe. */
static int start(spvb_arena *arena, const spvb_captured_run *run, child_program *child)
{
    int *writers = SPVB_NEW(arena, int, run->count);
    int error_reader = -1;
    int error_writer = -1;
    int error = open_pipe(&error_reader, &error_writer);

    for (size_t i = 0; i < run->count && !error; i++) {
        child->readers[i].events = POLLIN;
        error = open_pipe(&child->readers[i].fd, &writers[i]);
    }
    if (!error) {
        child->process = spvb_process_fork();
        if (child->process == 0) {
            execute(run, writers, error_writer);
        }
        error = child->process < 0 ? errno : 0;
    }
    for (size_t i = 0; i < run->count; i++) {
        close_once(&writers[i]);
    }
    close_once(&error_writer);
    if (!error && read(error_reader, &error, sizeof error) < 0) {
        error = errno;
    }
    close_once(&error_reader);
    return error;
}

static void enforce_cap(spvb_cap cap, child_program *child)
{
    int status = spvb_cap_check_child(cap, child->process);

    if (status && kill((pid_t)child->process, SIGKILL) == 0) {
        child->cap_status = status;
    }
}

/* Reads from all pipes at once, since the program blocks on any one that is full. */
static int collect(spvb_arena *arena, const spvb_captured_run *run, child_program *child)
{
    struct pollfd *readers = child->readers;
    char bytes[READ_STEP];

    for (size_t open_count = run->count; open_count;) {
        if (poll(readers, run->count, run->cap ? SPVB_CAP_PERIOD_MILLISECONDS : -1) < 0) {
            return errno;
        }
        if (run->cap) {
            enforce_cap(*run->cap, child);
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
    child_program child = {.readers = SPVB_NEW(arena, struct pollfd, run->count)};
    int error = start(arena, run, &child);

    if (!error) {
        error = collect(arena, run, &child);
    }
    for (size_t i = 0; i < run->count; i++) {
        close_once(&child.readers[i].fd);
    }
    int wait_error = child.process > 0 ? spvb_process_wait(child.process, ending) : 0;
    if (child.cap_status && ending->crash) {
        ending->status = child.cap_status;
    }
    return error ? error : wait_error;
}
