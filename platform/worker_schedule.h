/* What both kinds of worker share: the queue of jobs, and the outcomes that are held back until
 * all earlier jobs have ended. */
#ifndef SPVB_PLATFORM_WORKER_SCHEDULE_H
#define SPVB_PLATFORM_WORKER_SCHEDULE_H

#include "platform/worker.h"

typedef struct spvb_job_record {
    /* For the outcome's text. */
    spvb_arena arena;
    spvb_outcome outcome;
    spvb_crash crash;
    bool has_ended;
} spvb_job_record;

typedef struct spvb_schedule {
    spvb_arena *arena;
    const spvb_jobs *jobs;
    /* At most the number of jobs. */
    unsigned width;
    spvb_job_record *records;
    /* How many jobs have been handed out, and how many outcomes delivered. */
    size_t taken;
    size_t delivered;
} spvb_schedule;

struct spvb_worker {
    unsigned index;
    /* The record of the job that it is running. */
    spvb_job_record *record;
    bool is_process;
};

/* Runs a job on this thread, and fills in its record's outcome. */
void spvb_schedule_run(spvb_schedule *schedule, size_t job, spvb_worker *worker);

/* Marks a job as ended, and delivers every outcome whose turn has come. */
void spvb_schedule_end(spvb_schedule *schedule, size_t job);

/* Runs every job in child processes. Returns as spvb_worker_run does, or ENOSYS, having done
 * nothing, on a system that cannot fork. */
int spvb_schedule_isolate(spvb_schedule *schedule);

#endif
