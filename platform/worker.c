#include "platform/worker.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct spvb_worker {
    int to_parent;
};

/* What a child tells its parent. A pipe carries so few bytes in one piece, and a string literal has
 * one address on both sides of a fork. */
typedef struct note {
    const char *culprit;
    int ends_job;
    int result;
} note;

static void tell_parent(const spvb_worker *worker, note news)
{
    if (write(worker->to_parent, &news, sizeof news) < 0) {
        _exit(EXIT_FAILURE); /* The parent was killed, so no more output is wanted. */
    }
}

void spvb_worker_blame(spvb_worker *worker, const char *culprit)
{
    if (worker) {
        tell_parent(worker, (note){.culprit = culprit});
    }
}

static _Noreturn void work(const spvb_jobs *jobs, size_t first, int to_parent)
{
    spvb_worker worker = {to_parent};

    for (size_t job = first; job < jobs->count; job++) {
        int result = jobs->run(jobs->context, job, &worker);
        fflush(NULL);
        tell_parent(&worker, (note){.ends_job = true, .result = result});
    }
    exit(EXIT_SUCCESS);
}

/* Follows a child until it ends. Moves `next` past the jobs that it finished or died in. */
static int supervise(const spvb_jobs *jobs, pid_t child, int from_child, int *results, size_t *next)
{
    spvb_crash crash = {0};
    note news;

    while (read(from_child, &news, sizeof news) == sizeof news) {
        crash.culprit = news.culprit;
        if (news.ends_job) {
            results[(*next)++] = news.result;
        }
    }
    int error = spvb_process_wait(child, &crash.ending);
    if (error) {
        return error;
    }
    if (*next == jobs->count) {
        return crash.ending.status ? ECANCELED : 0;
    }
    results[*next] = jobs->on_crash(jobs->context, *next, &crash);
    ++*next;
    return 0;
}

static int run_one_child(const spvb_jobs *jobs, int *results, size_t *next)
{
    int ends[2];

    if (pipe(ends) != 0) {
        return errno;
    }
    fflush(NULL); /* Or both processes would write what is buffered. */
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        work(jobs, *next, ends[1]);
    }
    int error = child < 0 ? errno : 0;
    close(ends[1]);
    if (!error) {
        error = supervise(jobs, child, ends[0], results, next);
    }
    close(ends[0]);
    return error;
}

int spvb_worker_run(const spvb_jobs *jobs, int *results)
{
    int error = 0;

    for (size_t next = 0; next < jobs->count && !error;) {
        error = run_one_child(jobs, results, &next);
    }
    return error;
}
