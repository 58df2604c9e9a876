/* Runs jobs in a child process, so that one that crashes fails alone. One child runs job after job
 * and keeps what they have loaded and built. After a crash a new one takes up the rest. */
#ifndef SPVB_PLATFORM_WORKER_H
#define SPVB_PLATFORM_WORKER_H

#include "platform/process.h"

#include <stddef.h>

typedef struct spvb_worker spvb_worker;

typedef struct spvb_crash {
    spvb_ending ending;
    /* What the job last gave to spvb_worker_blame, or NULL. */
    const char *culprit;
} spvb_crash;

typedef struct spvb_jobs {
    size_t count;
    /* Called in the child. What it changes in memory, the parent does not see. */
    int (*run)(void *context, size_t job, spvb_worker *worker);
    /* Called in the parent. Gives the result of a job that never returned. */
    int (*on_crash)(void *context, size_t job, const spvb_crash *crash);
    void *context;
} spvb_jobs;

/* Runs the jobs in order, and stores the result of each. Returns 0, or an errno value if no child
 * could be started or one failed after its last job. */
int spvb_worker_run(const spvb_jobs *jobs, int *results);

/* Says whose code runs from now on: a string literal, or NULL. Does nothing for a NULL worker. */
void spvb_worker_blame(spvb_worker *worker, const char *culprit);

#endif
