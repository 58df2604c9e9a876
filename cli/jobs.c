/* Gives each job an arena and its worker's glue, and describes a crash. */
#include "cli/jobs.h"

#include "cli/cap.h"
#include "platform/thread.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* What a worker keeps after one input would count against the cap of the next. So a worker that
     * keeps more than 1/32 of the cap is replaced. */
    KEPT_SHARE_OF_CAP = 32
};

typedef struct job_run {
    const invocation *call;
    const job_list *jobs;
    /* One for each worker, made by its first job. */
    spvb_glue **glues;
} job_run;

static int run_job(void *context, size_t index, spvb_worker *worker)
{
    const job_run *run = context;
    spvb_glue **glue = &run->glues[spvb_worker_index(worker)];
    spvb_arena arena = make_arena();
    invocation call = *run->call;

    if (!*glue) {
        *glue = spvb_glue_create();
    }
    call.arena = &arena;
    call.glue = *glue;
    int result = run->jobs->run(run->jobs->context, index, &call, worker);
    spvb_arena_release(&arena);
    return result;
}

static void deliver(void *context, size_t index, const spvb_outcome *outcome)
{
    const job_run *run = context;

    run->jobs->deliver(run->jobs->context, index, outcome);
    fflush(stderr); /* On Windows it has a buffer. */
}

unsigned job_width(const spvb_flag_values *options, size_t count)
{
    if (count <= 1) {
        return 1;
    }
    unsigned width = options->jobs ? (unsigned)options->jobs : spvb_processor_count();
    return width < count ? width : (unsigned)count;
}

int run_jobs(const invocation *call, const job_list *jobs)
{
    unsigned width = job_width(call->options, jobs->count);
    job_run run = {call, jobs, SPVB_NEW(call->arena, spvb_glue *, width)};
    spvb_jobs work = {
        .count = jobs->count,
        .width = width,
        .isolates = jobs->isolates,
        .most_kept_mib = tool_cap().mib / KEPT_SHARE_OF_CAP,
        .run = run_job,
        .deliver = deliver,
        .context = &run,
    };

    run.glues[0] = call->glue;
    int error = spvb_worker_run(call->arena, &work);
    for (unsigned i = 1; i < width; i++) {
        spvb_glue_destroy(run.glues[i]);
    }
    if (error) {
        return complain(EXIT_REFUSED, "a child process failed: %s", strerror(error));
    }
    return EXIT_SUCCESS;
}

const char *describe_crash(spvb_arena *arena, const spvb_crash *crash)
{
    bool is_past_time = crash->ending.status == SPVB_EXIT_PAST_TIME;

    if (crash->tool && (is_past_time || crash->ending.status == SPVB_EXIT_PAST_MEMORY)) {
        spvb_cap cap = tool_cap();
        return format_text(
            arena, "%s went past the limit of %u %s; look for what expands, or give --no-cap",
            crash->tool, (unsigned)(is_past_time ? cap.seconds : cap.mib),
            is_past_time ? "seconds of processor time" : "MiB of memory");
    }
    return format_text(arena, "%s crashed on this file (%s)", crash->tool ? crash->tool : "spvb",
                       crash->ending.crash ? crash->ending.crash : "it exited");
}

int report_outcome(spvb_arena *arena, const char *name, const spvb_outcome *outcome)
{
    const spvb_crash *crash = outcome->crash;

    fputs(spvb_text_string(&outcome->text), stderr);
    if (!crash) {
        return outcome->result;
    }
    fprintf(stderr, "%s: error: %s\n", name, describe_crash(arena, crash));
    return crash->tool || !crash->ending.crash ? EXIT_REFUSED : crash->ending.status;
}
