#include "cli/batch/batch.h"

#include "cli/batch/results.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct batch {
    const invocation *call;
    input_classifier *classify;
    const char *const *inputs;
    output_paths *outputs;
    bool isolates;

    /* Of the inputs that have ended: the highest status, and what -Fe and a shared depfile get. */
    int status;
    spvb_text messages;
    spvb_text rules;
} batch;

static int run_job(void *context, size_t index, const invocation *call, spvb_worker *worker)
{
    const batch *work = context;
    const char *input = work->inputs[index];
    translation job = prepare_translation(call, worker, input, work->classify(input));

    job.is_unwatched = !work->isolates && call->options->operands.count == 1;
    int status = translate_to_files(&job, &work->outputs[index]);
    spvb_compile_result_destroy(job.result);
    return status;
}

static void raise_status(batch *work, int status)
{
    work->status = status > work->status ? status : work->status;
}

/* A job's text is its messages, and then perhaps a NUL and its depfile rule: see results.h. */
static void deliver(void *context, size_t index, const spvb_outcome *outcome)
{
    batch *work = context;
    spvb_arena *arena = work->call->arena;
    const char *messages = spvb_text_string(&outcome->text);
    size_t length = strlen(messages);

    if (length < outcome->text.count) {
        spvb_text_print(arena, &work->rules, "%s", messages + length + 1);
    }
    if (work->call->options->message_file && !outcome->crash) {
        spvb_text_append(arena, &work->messages, messages, length);
        raise_status(work, outcome->result);
    } else {
        raise_status(work, report_outcome(arena, work->inputs[index], outcome));
    }
}

/* A child process is worth its cost only around what is known to crash: glslang, and the validator
 * or the optimizer on a module that another program made. Several inputs get one too, since the cap
 * on a tool ends its whole process. */
static bool needs_isolation(const batch *work)
{
    const spvb_flag_values *options = work->call->options;

    if (!SPVB_GLUE) {
        return false;
    }
    if (work->classify(work->inputs[0]) != SPVB_INPUT_SOURCE) {
        return !options->request.skips_validation || options->request.optimization;
    }
    spvb_shader shader = describe_shader(options, work->inputs[0]);
    return options->operands.count > 1 || options->request.frontend == SPVB_FRONTEND_GLSLANG ||
           spvb_glue_frontend_of(&shader) == SPVB_FRONTEND_GLSLANG;
}

static bool write_text(batch *work, const char *path, const spvb_text *text)
{
    int error = spvb_file_write(work->call->arena, path, spvb_text_string(text), text->count);

    if (error) {
        raise_status(work, complain(EXIT_REFUSED, "cannot write '%s': %s", path, strerror(error)));
    }
    return !error;
}

/* After a failure the old depfile stays, as the old output does. After bad usage the messages go to
 * standard error, since the fault may be that -Fe would overwrite an include. */
static void write_shared_files(batch *work)
{
    const spvb_flag_values *options = work->call->options;

    if (shared_depfile(options) && work->status == EXIT_SUCCESS) {
        write_text(work, shared_depfile(options), &work->rules);
    }
    if (options->message_file &&
        (work->status == EXIT_USAGE || !write_text(work, options->message_file, &work->messages))) {
        fputs(spvb_text_string(&work->messages), stderr);
    }
}

int run_batch(const invocation *call, input_classifier *classify)
{
    const spvb_string_array *inputs = &call->options->operands;
    batch work = {.call = call, .classify = classify, .inputs = inputs->items};

    work.outputs = SPVB_NEW(call->arena, output_paths, inputs->count);
    int status = plan_outputs(call, classify, work.outputs);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    work.isolates = needs_isolation(&work);
    job_list jobs = {inputs->count, work.isolates, run_job, deliver, &work};
    raise_status(&work, run_jobs(call, &jobs));
    write_shared_files(&work);
    return work.status;
}
