/* Runs jobs side by side, and hands back what each has to say in the order of the jobs, so that the
 * output is the same however many run at once. A worker is a thread or a child process. It takes
 * job after job, and keeps what they have loaded and built. */
#ifndef SPVB_PLATFORM_WORKER_H
#define SPVB_PLATFORM_WORKER_H

#include "platform/process.h"
#include "support/text.h"

typedef struct spvb_worker spvb_worker;

typedef struct spvb_crash {
    spvb_ending ending;
    /* What the job last gave to spvb_worker_set_tool, or NULL. */
    const char *tool;
} spvb_crash;

typedef struct spvb_outcome {
    /* What the job returned, unless it crashed. */
    int result;
    /* All that it gave to spvb_worker_send. */
    spvb_text text;
    /* NULL for a job that returned. */
    const spvb_crash *crash;
} spvb_outcome;

typedef struct spvb_jobs {
    size_t count;
    /* The most workers to use, from 1 up. The caller's thread is the first, unless `isolates`. */
    unsigned width;
    /* Makes the workers child processes, where the system can fork. A job that crashes then fails
     * alone, and a new child takes up the rest. */
    bool isolates;
    /* A child that has more resident memory than this after a job is replaced by a new one. */
    size_t most_kept_mib;
    /* Must print nothing, and change nothing that another job or `deliver` reads. */
    int (*run)(void *context, size_t job, spvb_worker *worker);
    /* Called once for each job, as soon as it and those before it have ended: in the caller's
     * process, on any thread, one call at a time. The outcome lasts for the call. */
    void (*deliver)(void *context, size_t job, const spvb_outcome *outcome);
    void *context;
} spvb_jobs;

/* The arena's handler must not return when memory runs out. Returns 0, or an errno value if no
 * worker could be started or a child failed after its last job. */
int spvb_worker_run(spvb_arena *arena, const spvb_jobs *jobs);

/* Below the width. No two jobs that run at once have the same. */
unsigned spvb_worker_index(const spvb_worker *worker);

/* Appends any bytes to the text of the job's outcome. */
void spvb_worker_send(spvb_worker *worker, const char *text, size_t size);

/* False for a thread, and for NULL. */
bool spvb_worker_is_process(const spvb_worker *worker);

/* Tells the parent which tool runs from now on, in case it crashes: a string literal, or NULL. Only
 * for a worker that is a process. */
void spvb_worker_set_tool(spvb_worker *worker, const char *tool);

#endif
