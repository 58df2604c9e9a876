/* A subcommand's jobs, as many at once as -j says. */
#ifndef SPVB_CLI_JOBS_H
#define SPVB_CLI_JOBS_H

#include "cli/options/options.h"
#include "platform/worker.h"

/* The members are as in spvb_jobs. */
typedef struct job_list {
    size_t count;
    bool isolates;
    /* `call` has an arena that lasts for this job, and the worker's own glue. */
    int (*run)(void *context, size_t index, const invocation *call, spvb_worker *worker);
    void (*deliver)(void *context, size_t index, const spvb_outcome *outcome);
    void *context;
} job_list;

/* How many workers so many jobs get. */
unsigned job_width(const spvb_flag_values *options, size_t count);

/* Returns EXIT_REFUSED, with a message, if the run fails as a whole. */
int run_jobs(const invocation *call, const job_list *jobs);

/* As in "glslang crashed on this file (Segmentation fault)", or that it went past the cap. */
const char *describe_crash(spvb_arena *arena, const spvb_crash *crash);

/* For a job that sends messages about the input `name` and returns an exit status: prints them, and
 * any crash. Returns the status; after a crash EXIT_REFUSED, or its own if spvb is at fault. */
int report_outcome(spvb_arena *arena, const char *name, const spvb_outcome *outcome);

#endif
