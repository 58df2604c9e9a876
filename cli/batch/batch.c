#include "cli/batch/batch.h"

#include "cli/batch/results.h"
#include "platform/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One operand of one command line. */
typedef struct batch_input {
    const command_line *line;
    uint32_t index;
} batch_input;

typedef struct batch {
    const invocation *call;
    input_classifier *classify;
    SPVB_ARRAY(batch_input) inputs;
    spvb_text standard_input;
    bool isolates;
    int status;

    /* Of the inputs of one line that have ended: the highest status, and what -Fe and a shared
     * depfile get. */
    int line_status;
    spvb_text messages;
    spvb_text rules;
} batch;

static const char *path_of(batch_input input)
{
    return input.line->options.operands.items[input.index];
}

static const char *name_of(batch_input input)
{
    return is_stream(path_of(input)) ? STANDARD_INPUT_NAME : path_of(input);
}

/* No suffix tells whether a module is a binary, but only a binary has a zero byte. */
static void use_standard_input(const batch *work, translation *job)
{
    const spvb_text *text = &work->standard_input;

    job->shader.text = spvb_text_string(text);
    job->shader.text_size = text->count;
    if (job->request.input == SPVB_INPUT_BINARY && strlen(job->shader.text) == text->count) {
        job->request.input = SPVB_INPUT_ASSEMBLY;
    }
}

static int run_job(void *context, size_t index, const invocation *call, spvb_worker *worker)
{
    const batch *work = context;
    batch_input input = work->inputs.items[index];
    invocation own = *call;

    own.options = &input.line->options;
    translation job =
        prepare_translation(&own, worker, name_of(input), work->classify(path_of(input)));
    if (is_stream(path_of(input))) {
        use_standard_input(work, &job);
    }
    job.origin = input.line->origin;
    job.is_unwatched = !work->isolates && work->inputs.count == 1;
    int status = translate_to_files(&job, &input.line->outputs[input.index]);
    spvb_compile_result_destroy(job.result);
    return status;
}

static void raise_status(batch *work, int status)
{
    work->line_status = status > work->line_status ? status : work->line_status;
    work->status = status > work->status ? status : work->status;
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
static void finish_line(batch *work, const spvb_flag_values *options)
{
    if (shared_depfile(options) && work->line_status == EXIT_SUCCESS) {
        write_text(work, shared_depfile(options), &work->rules);
    }
    if (options->message_file && (work->line_status == EXIT_USAGE ||
                                  !write_text(work, options->message_file, &work->messages))) {
        fputs(spvb_text_string(&work->messages), stderr);
    }
    work->line_status = EXIT_SUCCESS;
    work->messages.count = work->rules.count = 0;
}

/* A job's text is its messages, and then perhaps a NUL and its depfile rule: see results.h. */
static void deliver(void *context, size_t index, const spvb_outcome *outcome)
{
    batch *work = context;
    spvb_arena *arena = work->call->arena;
    batch_input input = work->inputs.items[index];
    const spvb_flag_values *options = &input.line->options;
    const char *messages = spvb_text_string(&outcome->text);
    size_t length = strlen(messages);

    if (length < outcome->text.count) {
        spvb_text_print(arena, &work->rules, "%s", messages + length + 1);
    }
    if (options->message_file && !outcome->crash) {
        spvb_text_append(arena, &work->messages, messages, length);
        raise_status(work, outcome->result);
    } else {
        raise_status(work, report_outcome(arena, name_of(input), outcome));
    }
    if (input.index + 1 == options->operands.count) {
        finish_line(work, options);
    }
}

/* A child process is worth its cost only around what is known to crash: glslang, and the validator
 * or the optimizer on a module that another program made. Several inputs get one too, since the cap
 * on a tool ends its whole process. */
static bool needs_isolation(const batch *work, batch_input input)
{
    const spvb_flag_values *options = &input.line->options;

    if (work->classify(path_of(input)) != SPVB_INPUT_SOURCE) {
        return !options->request.skips_validation || options->request.optimization;
    }
    spvb_shader shader = describe_shader(options, path_of(input));
    return work->inputs.count > 1 || options->request.frontend == SPVB_FRONTEND_GLSLANG ||
           spvb_glue_frontend_of(&shader) == SPVB_FRONTEND_GLSLANG;
}

static bool make_folder(spvb_arena *arena, const char *folder)
{
    int error = folder && *folder ? spvb_folder_create(arena, folder) : 0;

    if (error) {
        complain(EXIT_REFUSED, "cannot make the folder '%s': %s", folder, strerror(error));
    }
    return !error;
}

/* A list has no other step that could make the folders of its outputs. */
static bool make_folders(spvb_arena *arena, const command_line *line)
{
    bool has_all = line->options.only_lists_sources || make_folder(arena, line->output_folder);

    if (line->origin && line->options.message_file) {
        has_all =
            has_all && make_folder(arena, spvb_path_folder(arena, line->options.message_file));
    }
    for (int kind = 0; line->origin && kind < OUTPUT_KIND_COUNT && has_all; kind++) {
        const char *path = line->outputs[0].of[kind];
        has_all = !path || make_folder(arena, spvb_path_folder(arena, path));
    }
    return has_all;
}

static int add_line(batch *work, const command_line *line)
{
    spvb_arena *arena = work->call->arena;
    int error = 0;

    if (!make_folders(arena, line)) {
        return EXIT_REFUSED;
    }
    if (has_string(&line->options.operands, "-") &&
        (error = read_file_or_input(arena, "-", &work->standard_input)) != 0) {
        return complain(EXIT_REFUSED, "cannot read standard input: %s", strerror(error));
    }
    for (uint32_t i = 0; i < line->options.operands.count; i++) {
        SPVB_PUSH(arena, &work->inputs, (batch_input){line, i});
    }
    return EXIT_SUCCESS;
}

int run_batch(const invocation *call, spvb_flag_user user, input_classifier *classify)
{
    batch work = {.call = call, .classify = classify};
    line_array lines = {0};
    int status = read_command_lines(call, user, &lines);

    status = status ? status : plan_outputs(call->arena, &lines, classify);
    for (uint32_t i = 0; i < lines.count && !status; i++) {
        status = add_line(&work, &lines.items[i]);
    }
    /* Only now that their folders exist can two spellings of one output be told. */
    if (!status && call->options->list) {
        status = plan_outputs(call->arena, &lines, classify);
    }
    if (status) {
        return status;
    }
    for (uint32_t i = 0; SPVB_GLUE && i < work.inputs.count && !work.isolates; i++) {
        work.isolates = needs_isolation(&work, work.inputs.items[i]);
    }
    job_list jobs = {work.inputs.count, work.isolates, run_job, deliver, &work};
    raise_status(&work, run_jobs(call, &jobs));
    return work.status;
}
