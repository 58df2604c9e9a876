/* The order of jobs, and workers that are threads. Nothing here depends on the system. */
#include "platform/thread.h"
#include "platform/worker_schedule.h"

#include <errno.h>

typedef struct thread_worker {
    spvb_worker worker;
    spvb_schedule *schedule;
    spvb_lock *lock;
    spvb_thread *thread;
} thread_worker;

unsigned spvb_worker_index(const spvb_worker *worker)
{
    return worker->index;
}

void spvb_worker_send(spvb_worker *worker, const char *text, size_t size)
{
    if (size) {
        spvb_text_append(&worker->record->arena, &worker->record->outcome.text, text, size);
    }
}

bool spvb_worker_is_process(const spvb_worker *worker)
{
    return worker && worker->is_process;
}

void spvb_schedule_run(spvb_schedule *schedule, size_t job, spvb_worker *worker)
{
    worker->record = &schedule->records[job];
    worker->record->outcome.result = schedule->jobs->run(schedule->jobs->context, job, worker);
}

void spvb_schedule_end(spvb_schedule *schedule, size_t job)
{
    const spvb_jobs *jobs = schedule->jobs;

    schedule->records[job].has_ended = true;
    while (schedule->delivered < jobs->count && schedule->records[schedule->delivered].has_ended) {
        spvb_job_record *record = &schedule->records[schedule->delivered];
        jobs->deliver(jobs->context, schedule->delivered++, &record->outcome);
        spvb_arena_release(&record->arena);
    }
}

static void take_jobs(void *argument)
{
    thread_worker *self = argument;
    spvb_schedule *schedule = self->schedule;

    spvb_lock_acquire(self->lock);
    while (schedule->taken < schedule->jobs->count) {
        size_t job = schedule->taken++;
        spvb_lock_release(self->lock);
        spvb_schedule_run(schedule, job, &self->worker);
        spvb_lock_acquire(self->lock);
        spvb_schedule_end(schedule, job);
    }
    spvb_lock_release(self->lock);
}

/* If the system has no more threads to give, those that it gave do all the work. */
static void run_on_threads(spvb_schedule *schedule)
{
    thread_worker *workers = SPVB_NEW(schedule->arena, thread_worker, schedule->width);
    spvb_lock *lock = spvb_lock_create(schedule->arena);

    for (unsigned i = 0; i < schedule->width; i++) {
        workers[i] = (thread_worker){.worker.index = i, .schedule = schedule, .lock = lock};
    }
    spvb_lock_acquire(lock); /* `deliver` may use the arena too. */
    for (unsigned i = 1; i < schedule->width; i++) {
        workers[i].thread = spvb_thread_start(schedule->arena, take_jobs, &workers[i]);
    }
    spvb_lock_release(lock);
    take_jobs(&workers[0]);
    for (unsigned i = 1; i < schedule->width; i++) {
        if (workers[i].thread) {
            spvb_thread_join(workers[i].thread);
        }
    }
}

int spvb_worker_run(spvb_arena *arena, const spvb_jobs *jobs)
{
    spvb_schedule schedule = {.arena = arena, .jobs = jobs};

    if (!jobs->count) {
        return 0;
    }
    schedule.width = jobs->width < jobs->count ? jobs->width : (unsigned)jobs->count;
    schedule.records = SPVB_NEW(arena, spvb_job_record, jobs->count);
    for (size_t i = 0; i < jobs->count; i++) {
        schedule.records[i].arena = spvb_arena_like(arena);
    }
    int error = jobs->isolates ? spvb_schedule_isolate(&schedule) : ENOSYS;
    if (error == ENOSYS) {
        run_on_threads(&schedule);
        return 0;
    }
    return error;
}
